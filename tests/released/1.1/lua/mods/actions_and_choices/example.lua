--[[ini
[patch kind hero]
abilities += pray
]]
tw.action("answer", {
    args = { gift = 1 },
    run = function(act)
        local life = act.owner.life
        life[act.answer] = life[act.answer] + act.args.gift
    end,
})

tw.ability("pray", {
    use = function(use)
        tw.ask_seat("answer", {
            seat = use.actor.seat, prompt = "What do you ask for?", options = { "hp", "max" },
            owner = use.actor, args = { gift = 4 },
        })
    end,
})
