--[[ini
[patch kind hero]
abilities += fortify
]]
tw.ability("fortify", {
    use = function(use)
        for _, cell in ipairs(use.actor.cell:neighbours()) do
            if not cell.solid and not cell:first("solid") then
                cell.terrain = "wall"
            end
        end
    end,
})
