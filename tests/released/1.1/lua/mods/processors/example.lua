tw.processor("regrow", {
    phase = "upkeep", filter = "life", params = { rate = 2 },
    each = function(object, params)
        if object.life.hp < object.life.max then
            object:send("heal", { amount = params.rate })
        end
    end,
})
