-- How each mission is won and lost, and what happens in it as a round ends.
--[[ini
[mod]
version = 1.0.0
needs = life, march, paths, space, screens, skills
]]
local BEACON_LIGHT, HARD_HEALTH = 2, 2
-- By round. They run out, so that a weak warband can win by patience.
local WRAITHS_RISE = { true, true, false, true, false, true, false, true }

local living = tw.filter "veteran !fallen"

tw.message("kindled", "A beacon blazes up")
tw.message("balks", "The ox will not move with an enemy beside her")
tw.cue_name("kindled")
tw.cue_name("arrives")

local function count(filter)
    local standing = 0
    for _, each in ipairs(tw.find(filter)) do
        if each.life.hp > 0 then standing = standing + 1 end
    end
    return standing
end

local function win()
    local company, mission = tw.game.company, tw.game.mission
    if tw.game.turn.over or count("name=runa") == 0 then return end
    mission.earned = mission.earned + mission.pay
    company.silver = company.silver + mission.earned
    local renown = math.max(10, 50 - 3 * mission.round) + 10 * count("kind=hero|barn")
    company.renown = company.renown + (company.hard and renown * 3 // 2 or renown)
    tw.end_game("player")
end

local function lose()
    if not tw.game.turn.over then tw.end_game() end
end

local function harden(foe)
    foe.life.max = foe.life.max + HARD_HEALTH
    foe.life.hp = foe.life.max
end

local function bring_in(kind, near)
    local free = {}
    for _, cell in ipairs(near and near:within(1) or {}) do
        if tw.space.has_room(cell, kind) then table.insert(free, cell) end
    end
    if #free == 0 then return end
    local foe = tw.spawn(kind, free[math.random(#free)])
    if tw.game.company.hard then harden(foe) end
    tw.cue("arrives", { object = foe })
end

local function bring_in_wave(wave)
    local lairs = tw.find("kind=lair")
    for kind in wave:gmatch("[^-]+") do
        if kind ~= "calm" and #lairs > 0 then
            bring_in(kind, table.remove(lairs, math.random(#lairs)).cell)
        end
    end
end

local function each_cell(visit)
    local width, height = tw.level_size()
    for y = 0, height - 1 do
        for x = 0, width - 1 do visit(tw.cell(x, y)) end
    end
end

-- A goal may have `round`, for the end of each, and `check`, for after each step and death.
local GOALS = { rout = {}, defend = {}, cross = {}, escort = {}, kindle = {}, slay = {} }

function GOALS.rout.check()
    if count("foe") == 0 then win() end
end

function GOALS.defend.check()
    if count("kind=barn") == 0 then lose() end
end

function GOALS.defend.round(mission)
    if mission.round == mission.rounds or mission.round > #mission.waves and count("foe") == 0 then
        if #tw.find("kind=ruin") > 0 then tw.game.screens.won = "mill_burnt" end
        win()
    end
end

function GOALS.cross.check()
    for _, soldier in ipairs(tw.find(living)) do
        if soldier.life.hp > 0 and soldier.cell and soldier.cell.terrain ~= "shore" then return end
    end
    win()
end

-- The lake also breaks up from its north-west corner, so nobody can be stranded on it for good.
function GOALS.cross.round(mission)
    each_cell(function(cell)
        local stander = cell:first("life")
        if cell.terrain == "cracked_ice" then
            cell.terrain = "lake"
            if stander then stander:send("drown") end
        elseif cell.terrain == "ice" and (stander or cell.x + cell.y < 2 * mission.round + 2) then
            cell.terrain = "cracked_ice"
        end
    end)
end

local function end_of_track()
    local last
    each_cell(function(cell)
        if cell.terrain == "track" and (not last or cell.x > last.x) then last = cell end
    end)
    return last
end

function GOALS.escort.check()
    if count("kind=ox") == 0 then
        lose()
    elseif tw.find("kind=ox")[1].cell == end_of_track() then
        win()
    end
end

function GOALS.escort.round()
    local ox = tw.find("kind=ox")[1]
    if not (ox and ox.at) then return lose() end
    if #ox:near(1, "foe") > 0 then return tw.say("balks") end
    local route = tw.paths.find(ox.cell, end_of_track(), {
        cost = function(cell) return cell.terrain == "track" and 1 end,
    })
    ox.march.spent = 0
    for step = route and #route.cells or 0, 2, -1 do
        if ox:can("march", route.cells[step]) then
            return ox:queue_use("march", route.cells[step])
        end
    end
end

function GOALS.kindle.round(mission)
    local dark = {}
    for _, beacon in ipairs(tw.find("beacon")) do
        local tended = #beacon:near(1, living) > 0 and #beacon:near(BEACON_LIGHT, "foe") == 0
        if tended and not beacon.beacon.lit then
            beacon.beacon.lit = true
            beacon.visual = "lit_beacon"
            tw.say("kindled")
            tw.cue("kindled", { object = beacon })
        elseif not beacon.beacon.lit then
            table.insert(dark, beacon)
        end
    end
    if #dark == 0 then
        win()
    elseif WRAITHS_RISE[mission.round] then
        bring_in("wraith", dark[math.random(#dark)].cell)
    end
end

function GOALS.slay.check()
    if count("kind=king") == 0 then win() end
end

function GOALS.slay.round(mission)
    local king = tw.named("king")
    if king and not mission.roused and king.life.hp * 2 <= king.life.max then
        mission.roused = true
        king.visual = "roused_king"
        tw.game:send("show_screen", { screen = "king_roused" })
        bring_in_wave("wolf-raider-slinger")
    end
end

local function check()
    local goal = GOALS[tw.game.mission.goal]
    if goal.check and not tw.game.turn.over then goal.check() end
end

tw.processor("end_round", {
    phase = "upkeep",
    each = function()
        local mission = tw.game.mission
        local goal = GOALS[mission.goal]
        if goal.round and not tw.game.turn.over then goal.round(mission) end
        if tw.game.turn.over then return end
        if mission.round <= #mission.waves then bring_in_wave(mission.waves[mission.round]) end
        mission.round = mission.round + 1
    end,
})

tw.listen("moved", { filter = "kind=soldier|ox", order = 200, hear = check })

tw.listen("died", {
    order = 200,
    hear = function(_, victim)
        if victim.kind == "barn" then tw.spawn("ruin", victim.cell) end
        if victim.name == "runa" then lose() else check() end
    end,
})

tw.listen("damage", {
    filter = "kind=wraith", order = -40,
    hear = function(event, wraith)
        for _, beacon in ipairs(wraith:near(BEACON_LIGHT, "beacon")) do
            if beacon.beacon.lit then return end
        end
        if event.type ~= "fire" then event.amount = (event.amount + 1) // 2 end
    end,
})

tw.listen("started", {
    hear = function()
        if not tw.game.company.hard then return end
        for _, foe in ipairs(tw.find("foe")) do harden(foe) end
    end,
})

tw.listen("chosen", {
    hear = function(event)
        if event.option ~= "hard_winter" then return end
        tw.game.company.hard = true
        for _, foe in ipairs(tw.find("foe")) do harden(foe) end
    end,
})
