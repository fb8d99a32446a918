--[[ini
[patch kind hero]
abilities += blink

[ability blink]
range = 3
]]
tw.ability("blink", {
    targets = "cell within=$range without solid",
    params = { range = 5 },
    check = function(use) return not use.target.solid, "that is a wall" end,
    use = function(use) return use.actor:move_to(use.target) end,
})

tw.wrap("attack", {
    use = function(use)
        use.actor.life.hp = use.actor.life.hp - 1
        return use:inner()
    end,
})
