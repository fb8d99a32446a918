-- To try it: turnwise play dungeon --mods @NAME@. To ship it: this file is the whole mod.
--[[ini
[mod]
version = 0.1.0

[patch kind hero]
optional = yes
parts += @NAME@
abilities += @NAME@
]]

local STEP = 1

tw.part("@NAME@", { uses = 0 })
tw.message("@NAME@", "@NAME@! uses = {uses}")

tw.ability("@NAME@", {
    actor = "@NAME@",
    use = function(use)
        local counter = use.actor["@NAME@"]
        counter.uses = counter.uses + STEP
        tw.say("@NAME@", { uses = counter.uses })
    end,
})
