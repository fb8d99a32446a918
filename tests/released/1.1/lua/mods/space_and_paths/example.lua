--[[ini
[patch kind hero]
abilities += stalk
]]
tw.ability("stalk", {
    targets = "life hostile",
    use = function(use)
        local route = tw.paths.find(use.actor.cell, use.target.cell, { blockers = "solid" })
        if not route then
            return false, "there is no way"
        end
        return use.actor:use("move", route.first)
    end,
})
