-- The panels beside and on the board, and the two screens that show the warband's portraits.
--[[ini
[mod]
version = 1.0.0
needs = company, screens
]]
local HEALTH, ENEMY, LEARNING, GOAL = 0x6f9f52, 0xd0664f, 0xd9a441, 0xffc94d

local NOTES = {
    slinger = tw.words("Hits from 3 cells away."),
    wraith = tw.words("Takes half damage, except from fire or near a lit beacon."),
    crystal = tw.words("Its beam hits all in a line, even the king."),
}

local function count(filter) return #tw.find(filter) end

local function lit_beacons()
    local lit = {}
    for _, each in ipairs(tw.find("beacon")) do
        if each.beacon.lit then table.insert(lit, each) end
    end
    return lit
end

local function fraction(some, all) return some .. " / " .. all end

-- Each gives the goal in words, what measures it, and how far it has come.
local GOALS = {
    rout = function()
        return tw.words("Defeat all the raiders."), tw.words("Enemies left"), count("foe")
    end,
    defend = function()
        return tw.words("Keep the barns standing until the last round ends."), tw.words("Barns"),
            fraction(count("kind=barn"), count("kind=barn|ruin"))
    end,
    cross = function()
        local soldiers, ashore = tw.find("veteran !fallen"), 0
        for _, each in ipairs(soldiers) do
            if each.cell and each.cell.terrain == "shore" then ashore = ashore + 1 end
        end
        return tw.words("Bring everyone to the sandy shore. Never end a turn on cracked ice."),
            tw.words("Ashore"), fraction(ashore, #soldiers)
    end,
    escort = function()
        local ox = tw.named("ox")
        return tw.words("Bring the ox to the end of the road. An enemy beside her stops her."),
            tw.words("Her health"), ox and fraction(ox.life.hp, ox.life.max) or 0
    end,
    kindle = function()
        return tw.words("End a turn beside each beacon, with no enemy within 2 cells of it."),
            tw.words("Beacons lit"), fraction(#lit_beacons(), count("beacon"))
    end,
    slay = function()
        local king = tw.named("king")
        return tw.words("Defeat the Winter King. Keep off the red cells."), tw.words("His health"),
            king and fraction(king.life.hp, king.life.max) or 0
    end,
}

tw.panel("mission", {
    order = -50,
    draw = function()
        local mission = tw.game.mission
        local goal, measure, progress = GOALS[mission.goal]()
        tw.show { text = tw.game.match.title, large = true, active = true }
        tw.show { text = goal }
        tw.show { text = tw.words("Runa must survive."), faint = true }
        tw.show { text = measure, detail = progress }
        local round = mission.rounds > 0 and fraction(mission.round, mission.rounds)
        tw.show { text = tw.words("Round"), detail = round or mission.round }
    end,
})

-- Salve and Rally take no action, so a soldier who has acted may still be outlined as able to.
local function readiness(soldier)
    if soldier.points.left > 0 then return tw.words("%s · ready") end
    local free = soldier:can("salve")
    for _, friend in ipairs(soldier.kind == "runa" and tw.find("veteran points") or {}) do
        free = free or soldier:can("rally", friend)
    end
    return free and tw.words("%s · free action") or tw.words("%s · done")
end

tw.panel("warband", {
    order = -40,
    draw = function()
        local company = tw.game.company
        tw.show { sort = "heading", text = tw.words("The warband") }
        for _, soldier in ipairs(tw.find("veteran points")) do
            tw.show {
                sort = "bar", text = readiness(soldier):format(soldier.title),
                visual = soldier.kind .. "_face", colour = HEALTH,
                value = soldier.life.hp, max = soldier.life.max, no_slider = true,
                command = soldier.name and "view select " .. soldier.name,
            }
        end
        tw.show { text = tw.words("Salves"), detail = company.salves, visual = "salve" }
        tw.show { text = tw.words("Firepots"), detail = company.firepots, visual = "firepot" }
    end,
})

local function rank_of(soldier) return tw.words("Rank %d"):format(soldier.veteran.rank) end

tw.panel("fighter", {
    order = -30,
    draw = function(screen)
        local who = screen.pointer and screen.pointer:first("life")
        if not who then return end
        tw.show { sort = "heading", text = who.title }
        tw.show {
            sort = "bar", text = who.veteran and rank_of(who) or tw.words("Health"), object = who,
            value = who.life.hp, max = who.life.max, colour = who.foe and ENEMY or HEALTH,
        }
        if who.melee then
            tw.show { text = tw.words("Damage"), detail = who.melee.damage }
            tw.show { text = tw.words("Movement"), detail = who.march.budget }
        end
        if NOTES[who.kind] then tw.show { text = NOTES[who.kind], faint = true } end
    end,
})

tw.panel("zone_note", {
    order = -29,
    draw = function(screen)
        local cell, actor = screen.pointer, screen.actor
        if not cell or not actor or actor:has("skirmisher") then return end
        if cell:first("foe zone") then
            tw.show { text = tw.words("Red dots: a march ends beside this enemy."), alert = true }
        elseif cell.terrain and not cell.solid and not cell:first("solid")
            and #cell:near(1, "foe zone") > 0 then
            tw.show {
                text = tw.words("Red dot: a march ends here, beside an armed enemy."), alert = true,
            }
        end
    end,
})

tw.panel("beacon_light", {
    place = "board",
    draw = function()
        for _, beacon in ipairs(lit_beacons()) do
            for _, cell in ipairs(beacon.cell and beacon.cell:within(2) or {}) do
                if cell.terrain then tw.show { sort = "mark", cell = cell, colour = GOAL } end
            end
        end
    end,
})

local function show_soldier(soldier, crowded)
    local veteran, fallen = soldier.veteran, soldier:has("fallen")
    local needed = veteran.next_xp
    tw.show { sort = "column", framed = true, centred = true, height = 280 }
    tw.show { sort = "image", visual = soldier.kind .. "_face", height = 112, faint = fallen }
    tw.show { text = soldier.title, large = not crowded, active = not fallen, faint = fallen }
    tw.show { text = fallen and tw.words("Fallen") or rank_of(soldier), alert = fallen }
    tw.show { text = tw.words("Kills: %d"):format(veteran.kills), faint = true }
    if not fallen and needed > 0 then
        tw.show {
            sort = "bar", text = not crowded and tw.words("XP") or nil, colour = LEARNING,
            value = veteran.xp, max = needed,
        }
    end
    tw.show { sort = "end" }
end

-- Under the portraits, a plate with a line for each pair of words and value, and then a button.
local function show_roll(backdrop, title, lines, button, command)
    local roll = tw.find("veteran")
    tw.show { sort = "image", visual = backdrop, backdrop = true }
    tw.show { grows = true }
    tw.show { sort = "title", text = title, large = true }
    tw.show { sort = "row", width = math.min(154 * #roll, 920) }
    for _, soldier in ipairs(roll) do show_soldier(soldier, #roll > 6) end
    tw.show { sort = "end" }
    tw.show { sort = "column", framed = true, width = 420 }
    for _, line in ipairs(lines) do tw.show { text = line[1], detail = line[2] } end
    tw.show { sort = "button", text = button, command = command, centred = true }
    tw.show { sort = "end" }
    tw.show { grows = true }
end

tw.panel("roll", {
    place = "screen",
    draw = function()
        local game = tw.game
        if game.screens.showing == "results" then
            show_roll("camp", tw.words("Victory"), {
                { tw.words("Rounds"), game.mission.round },
                { tw.words("Silver earned"), game.mission.earned },
                { tw.words("Renown"), game.company.renown },
            }, tw.words("Make camp"), "choose continue")
        elseif game.screens.showing == "saga" then
            local done = game.story.done
            show_roll(done[#done] == "shatter" and "summer" or "spring", tw.words("The End"), {
                { tw.words("Renown"), game.company.renown },
                { tw.words("Greatest renown"), game.records.renown },
                { tw.words("Endings seen, of two"), game.records.ending_count },
            }, tw.words("To the title"), "view open title")
        end
    end,
})
