-- The manual's medkit, with charges enough for a benchmark. medic.c does the same.
--[[ini
[mod]
needs = life

[patch kind hero]
parts += medkit
abilities += mend
]]
tw.part("medkit", { charges = 1000000, amount = 5 })
tw.ability("mend", {
    actor = "medkit",
    targets = "damageable within=1",
    check = function(use) return use.actor.medkit.charges > 0, "the medkit is empty" end,
    use = function(use)
        local kit = use.actor.medkit
        kit.charges = kit.charges - 1
        return use.target:send("heal", { amount = kit.amount })
    end,
})
