--[[ini
[patch kind hero]
abilities += flail
]]
-- Calls whatever a mod can reach, with arguments and results of earlier calls picked at random.
local METHODS = "METHODS" -- the test fills these in, as "send/Object near/Cell"

local functions = {}
local function collect(library)
    for _, each in pairs(library) do
        if type(each) == "function" and each ~= print then
            functions[#functions + 1] = each
        elseif type(each) == "table" and each ~= _G then
            collect(each)
        end
    end
end
collect(_G)
for name, class in METHODS:gmatch("(%S+)/(%S+)") do
    functions[#functions + 1] = (class == "Cell" and tw.cell(0, 0) or tw.game)[name]
end
for _ = 1, 5 do
    functions[#functions + 1] = function(self, key) return self[key] end
    functions[#functions + 1] = function(self, key, value) self[key] = value end
end

local WORDS = [[life bag hp coins marks slots note owner friend spot way at inside seat terrain wall
    rat hero player move attack wait left up damage heal moved strength later alarm told upkeep
    amount args options when inspect cost blockers only filter turn scores match abilities
    damageable object dice-monkey offers %d %s (a*)%1]]

tw.trigger("alarm")
tw.message("told", "{amount} {owner: object}")
tw.action("later", { args = { amount = 0, marks = "list of name" }, run = type })

tw.ability("flail", {
    targets = "number 0..9999",
    use = function(use)
        local state = use.target
        local function pick(list)
            state = state * 6364136223846793005 + 1442695040888963407
            return list[(state >> 33) % #list + 1]
        end

        local hero = use.actor
        local words = {}
        for word in WORDS:gmatch("%S+") do
            words[#words + 1] = word
        end
        local things = {
            hero, hero, hero, tw.game, tw.game.turn, hero.bag, hero.bag.marks, hero.bag.slots, use,
            hero.cell, tw.cell(4, 3), tw.cell(-8388607, 8388607), tw.cell(1, 1, 32767),
        }
        local odd = { 0, 1, 2, -1, 0.5, 1 << 31, math.mininteger, 0 / 0, true, false, "", type, {} }
        local function any() return pick(pick { things, words, words, odd }) end

        for _ = 1, 30 do
            odd[#odd + 1] = { [pick(words)] = any(), [pick(words)] = any() }
            local arguments = { pick(pick { things, things, words }), any(), any(), any() }
            local passed, result =
                pcall(pick(functions), table.unpack(arguments, 1, pick { 1, 2, 2, 3, 3, 4 }))
            things[#things + 1] = passed and type(result) == "userdata" and result or nil
        end
    end,
})
