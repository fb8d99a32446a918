--[[ini
[patch kind hero]
abilities += dance

[patch visual hero]
on.twirl = twirl
]]
tw.message("dances", "{who: object} dances")

tw.behaviour("twirl", {
    duration = 400, easing = "in_out", params = { hop = 0.5 },
    frame = function(frame)
        frame.pose.angle = 360 * frame.progress
        frame.pose.height = frame.params.hop * math.sin(math.pi * frame.time)
    end,
})

tw.ability("dance", {
    use = function(use)
        tw.say("dances", { who = use.actor })
        tw.cue("twirl", { object = use.actor })
    end,
})
