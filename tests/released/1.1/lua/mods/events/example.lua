--[[ini
[patch kind hero]
parts += padding
]]
tw.part("padding", { blocks = 2 })

tw.listen("damage", {
    filter = "padding", order = -10,
    hear = function(event, object)
        event.amount = math.max(0, event.amount - object.padding.blocks)
    end,
})
