-- What soldiers do besides plain blows, and what becomes of whoever is pushed.
--[[ini
[mod]
version = 1.0.0
needs = life, melee, march, squads, physics, impulse, space
]]
local SALVE, FIREPOT, COLLISION = 6, 5, 2

tw.part("pinned")
tw.message("drowns", "{who: object} goes under")
tw.message("healed", "{who: object} regains {amount} health")
tw.event("drown")

local function hurt(victim, amount, type)
    return victim:send("damage", { amount = amount, type = type or "physical" })
end

local function heal(who, amount)
    tw.say("healed", { who = who, amount = math.min(amount, who.life.max - who.life.hp) })
    return who:send("heal", { amount = amount })
end

local function is_wounded(who) return who.life.hp < who.life.max end

tw.wrap("march", {
    check = function(use)
        if use.actor.points and use.actor.points.left == 0 then
            return false, "It is too late to march after acting"
        end
        if use.actor:has("pinned") then return false, "An arrow pins it down" end
        return use:inner()
    end,
})

tw.ability("spark", {
    targets = "damageable hostile within=3",
    use = function(use) return hurt(use.target, use.actor.melee.damage, "fire") end,
})

tw.ability("rally", {
    targets = "points allied other within=3",
    check = function(use) return use.target.points.left == 0, "That soldier has yet to act" end,
    use = function(use)
        use.target.points.left = 1
        use.target.march.spent = 0
    end,
})

tw.ability("bash", {
    targets = "movable hostile within=1",
    use = function(use)
        hurt(use.target, use.actor.melee.damage - 1)
        use.target:send("push", { direction = use.direction, force = 2 })
    end,
})

tw.ability("pin", {
    targets = "damageable hostile within=4",
    use = function(use)
        use.target:add("pinned")
        return hurt(use.target, use.actor.melee.damage + 1)
    end,
})

tw.processor("unpin", {
    phase = "upkeep", filter = "pinned",
    each = function(foe) foe:remove("pinned") end,
})

tw.ability("mend", {
    targets = "life allied !kind=barn within=3",
    check = function(use) return is_wounded(use.target), "There is no wound to heal" end,
    use = function(use) return heal(use.target, use.actor.melee.damage + 3) end,
})

tw.ability("whirl", {
    check = function(use) return #use.actor:near(1, "life hostile") > 0, "No enemy is near" end,
    use = function(use)
        for _, foe in ipairs(use.actor:near(1, "life hostile")) do
            hurt(foe, use.actor.melee.damage)
        end
    end,
})

tw.ability("salve", {
    check = function(use)
        if tw.game.company.salves == 0 then return false, "The warband has no salve" end
        return is_wounded(use.actor), "There is no wound to heal"
    end,
    use = function(use)
        tw.game.company.salves = tw.game.company.salves - 1
        return heal(use.actor, SALVE)
    end,
})

tw.ability("firepot", {
    targets = "damageable hostile within=3",
    check = function() return tw.game.company.firepots > 0, "The warband has no firepot" end,
    use = function(use)
        tw.game.company.firepots = tw.game.company.firepots - 1
        for _, foe in ipairs(use.cell:near(1, "life hostile", use.actor)) do
            hurt(foe, FIREPOT, "fire")
        end
    end,
})

-- An announced attack does exactly what it showed, so only blows are rolled.
tw.listen("damage", {
    order = -50,
    hear = function(event)
        local cause = tw.cause()
        if (cause.ability == "attack" or cause.ability == "sling") and cause.actor.foe then
            event.amount = event.amount - math.random(0, 1)
        end
    end,
})

tw.listen("drown", {
    filter = "life",
    hear = function(_, victim)
        tw.say("drowns", { who = victim })
        victim.life.hp = 0
    end,
})

tw.listen("advance", {
    filter = "life !fallen", order = -300,
    hear = function(event, victim)
        local ahead = victim.cell:neighbour(event.direction)
        if ahead.deep then
            tw.space.slide(victim, ahead)
            victim:send("drown")
            return false
        end
    end,
})

tw.listen("impact", { filter = "life", hear = function(_, victim) hurt(victim, COLLISION) end })
