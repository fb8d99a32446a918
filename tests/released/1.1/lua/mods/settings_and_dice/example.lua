--[[ini
[mod]
name = gamble

[gamble]
sides = 1

[patch kind hero]
abilities += gamble
]]
local settings = tw.settings { sides = "int 1.. = 6" }
local roll = tw.dice "luck"

tw.ability("gamble", {
    use = function(use) use.actor.life.hp = roll(settings().sides) end,
})
