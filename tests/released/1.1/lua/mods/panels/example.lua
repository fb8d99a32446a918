tw.panel("foes", {
    draw = function(screen)
        tw.show { sort = "heading", text = "Foes" }
        for _, foe in ipairs(tw.find("life hostile", screen.actor)) do
            tw.show { sort = "bar", text = foe.title, value = foe.life.hp, max = foe.life.max }
        end
        tw.show { sort = "button", text = "Hold", command = "use wait" }
    end,
})
