-- The warband between blows: who sets out, what they learn and buy, and how they fall.
--[[ini
[mod]
version = 1.0.0
needs = life, melee, march, squads, cooldown, screens, space
]]
local FOUNDERS = { "runa", "bram", "wren", "osk" }
-- Volunteers make up this number, so that no loss leaves a mission out of reach.
local FEWEST = 4
-- By rank. company.ini has the first.
local NEXT_XP = { [2] = 26, [3] = 48, [4] = 0 }
local BOUNTY = 45
local LAST_WORDS = {
    bram = "bram_falls", wren = "wren_falls", osk = "osk_falls", kara = "kara_falls",
}
local GEAR = {
    coats = function(soldier) soldier.life.max = soldier.life.max + 3 end,
    whetstones = function(soldier) soldier.melee.damage = soldier.melee.damage + 1 end,
    boots = function(soldier) soldier.march.budget = soldier.march.budget + 1 end,
}

local living = tw.filter "veteran !fallen"

tw.message("promoted", "{who: object} rises to rank {rank}")
tw.message("volunteers", "A volunteer joins the warband, and brings a firepot")
tw.cue_name("promoted")

local function includes(list, wanted)
    for _, each in ipairs(list) do
        if each == wanted then return true end
    end
    return false
end

local function has_chosen(option) return includes(tw.game.story.done, option) end

local function enlist(kind)
    for _, start in ipairs(tw.find("kind=start")) do
        if not start.cell:first("solid") then return tw.spawn(kind, start.cell) end
    end
end

local function promote(soldier)
    local veteran = soldier.veteran
    veteran.rank = veteran.rank + 1
    veteran.next_xp = NEXT_XP[veteran.rank]
    soldier.life.max = soldier.life.max + 2
    soldier.life.hp = soldier.life.hp + 2
    soldier.melee.damage = soldier.melee.damage + (veteran.rank + 1) % 2
end

-- Those who come further north have seen more fighting.
local function enlist_volunteer()
    local volunteer = enlist("volunteer")
    for _ = 1, volunteer and math.min(tw.game.match.level // 2, 2) or 0 do
        volunteer.veteran.xp = volunteer.veteran.next_xp
        promote(volunteer)
    end
    tw.game.company.firepots = tw.game.company.firepots + 1
    tw.say("volunteers")
end

local function make_ready(soldier)
    for name, equip in pairs(GEAR) do
        if has_chosen(name) and not includes(soldier.veteran.gear, name) then
            table.insert(soldier.veteran.gear, name)
            equip(soldier)
        end
    end
    soldier.life.hp = soldier.life.max
    soldier.march.spent = 0
    soldier:remove("cooling")
end

tw.listen("started", {
    order = -50,
    hear = function()
        if not tw.named("runa") then
            for _, kind in ipairs(FOUNDERS) do enlist(kind) end
        end
        if has_chosen("spare_kara") and not tw.named("kara") then enlist("kara") end
        for _ = #tw.find(living) + 1, FEWEST do enlist_volunteer() end
        for _, soldier in ipairs(tw.find(living)) do make_ready(soldier) end
        for _, start in ipairs(tw.find("kind=start")) do start:delete() end
    end,
})

local function learn(soldier, xp)
    if not soldier or not soldier.alive or not soldier:matches(living) then return end
    local veteran = soldier.veteran
    veteran.xp = veteran.xp + xp
    if soldier.life.hp > 0 and veteran.next_xp > 0 and veteran.xp >= veteran.next_xp then
        promote(soldier)
        tw.say("promoted", { who = soldier, rank = veteran.rank })
        tw.cue("promoted", { object = soldier })
    end
end

tw.listen("damage", {
    filter = "foe", order = 100,
    hear = function() learn(tw.cause().actor, 1) end,
})

tw.listen("heal", {
    order = 100,
    hear = function()
        if tw.cause().ability == "mend" then learn(tw.cause().actor, 2) end
    end,
})

tw.listen("died", {
    filter = "foe",
    hear = function(event, foe)
        tw.game.mission.earned = tw.game.mission.earned + foe.foe.silver
        local killer = event.killer
        if killer and killer.alive and killer.veteran then
            killer.veteran.kills = killer.veteran.kills + 1
            learn(killer, 2)
        end
    end,
})

tw.listen("died", {
    filter = "veteran",
    hear = function(_, soldier)
        tw.game.company.fallen = tw.game.company.fallen + 1
        if soldier.at and not soldier.at.deep then tw.spawn("grave", soldier.cell) end
        if not soldier:has("remains") then return end
        soldier:add("fallen")
        soldier:remove("points")
        soldier.seat = nil
        soldier:move_to(nil)
        if LAST_WORDS[soldier.kind] and not tw.game.turn.over then
            tw.game:send("show_screen", { screen = LAST_WORDS[soldier.kind] })
        end
    end,
})

tw.processor("charms", {
    phase = "upkeep", filter = living,
    each = function(soldier)
        if has_chosen("charms") and soldier.life.hp < soldier.life.max then
            soldier:send("heal", { amount = 1 })
        end
    end,
})

local function record(ending)
    local company, records = tw.game.company, tw.game.records
    if not includes(records.endings, ending) then table.insert(records.endings, ending) end
    records.ending_count = #records.endings
    records.renown = math.max(records.renown, company.renown)
    if records.fewest_fallen < 0 or company.fallen < records.fewest_fallen then
        records.fewest_fallen = company.fallen
    end
end

tw.listen("chosen", {
    hear = function(event)
        local company, option = tw.game.company, event.option
        if option == "buy_salve" then
            company.salves = company.salves + 1
        elseif option == "buy_firepot" then
            company.firepots = company.firepots + 1
        elseif option == "sell_kara" then
            company.silver = company.silver + BOUNTY
        elseif option == "by_the_wood" then
            company.took_wood = true
        elseif event.screen == "judgement" then
            record(option)
        end
    end,
})
