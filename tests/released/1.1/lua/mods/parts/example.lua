--[[ini
[patch kind hero]
parts += diary
abilities += note
]]
tw.part("diary", { pages = "int 0..2 = 2", places = "list of cell" })

tw.ability("note", {
    check = function(use) return use.actor.diary.pages > 0, "the diary is full" end,
    use = function(use)
        local diary = use.actor.diary
        diary.pages = diary.pages - 1
        table.insert(diary.places, use.actor.cell)
    end,
})
