tw.map_format("field", {
    load = function(text)
        local size = tonumber(text:match("^field (%d+)"))
        if not size then
            return false
        end
        local level = tw.add_level(size, size, "floor")
        tw.spawn("hero", tw.cell(0, 0, level))
        for y = 1, size - 1 do
            tw.spawn("dummy", tw.cell(math.random(0, size - 1), y, level))
        end
    end,
})
