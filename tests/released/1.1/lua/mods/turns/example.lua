--[[ini
[game]
turns = sudden_death
]]
local monsters = tw.filter "!seat=*"

tw.part("clock", { left = 2 })

tw.turn_order("sudden_death", {
    next = function(actor)
        local clock = tw.game:add("clock")
        if actor then
            clock.left = clock.left - 1
            tw.run_phase("act", { filter = monsters })
        end
        if clock.left == 0 then
            tw.end_game("rival")
        end
    end,
})
