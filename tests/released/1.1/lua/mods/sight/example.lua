--[[ini
[game]
plugins += sight

[patch kind hero]
parts += sight
abilities += glare
]]
tw.ability("glare", {
    use = function(use)
        for _, foe in ipairs(tw.find("life hostile", use.actor)) do
            if tw.sight.sees(use.actor, foe) then
                foe:send("damage", { amount = 3 })
            end
        end
    end,
})
