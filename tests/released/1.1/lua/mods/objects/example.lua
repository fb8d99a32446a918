--[[ini
[patch kind hero]
abilities += recruit
]]
tw.ability("recruit", {
    use = function(use)
        for _, foe in ipairs(tw.find("life hostile within=2", use.actor)) do
            foe.side = use.actor.side
            foe:add("melee", { damage = 3 })
        end
    end,
})
