--[[ini
[patch kind hero]
abilities += dash
]]
tw.ability("dash", {
    targets = "direction",
    check = function(use) return use.actor:can("move", use.target) end,
    use = function(use)
        repeat until not use.actor:use("move", use.target)
    end,
})
