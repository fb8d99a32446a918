tw.listen("moved", {
    filter = "side=company",
    hear = function(_, soldier)
        if #tw.find("kind=south_road within=0", soldier) > 0 then
            tw.game.campaign.next = 4
            tw.game.campaign.go = true
        end
    end,
})

tw.watch("turn.winner", {
    hear = function()
        local game = tw.game
        game.records.richest = math.max(game.records.richest, game.purse.gold)
        if game.match.level >= 3 then
            local ending = game.match.level == 3 and "pass" or "keep"
            local known = false
            for _, each in ipairs(game.records.endings) do known = known or each == ending end
            if not known then table.insert(game.records.endings, ending) end
            if game.records.fewest_losses < 0 or game.purse.losses < game.records.fewest_losses then
                game.records.fewest_losses = game.purse.losses
            end
        end
    end,
})
