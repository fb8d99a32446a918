-- Prints what patterns, the table library, `#` and `^` give, in the interpreter or as a mod.
local SEED = 1

local state = SEED
local function below(bound)
    state = (state * 1103515245 + 12345) % 2147483648
    return state // 65536 % bound
end

local function made_of(pieces, most)
    local chosen = {}
    for i = 1, below(most + 1) do
        chosen[i] = pieces[below(#pieces) + 1]
    end
    return table.concat(chosen)
end

-- The words of an error may differ, and `print` hides control characters.
local function show(label, passed, ...)
    local results = table.pack(...)
    for i = 1, results.n do
        results[i] = tostring(results[i])
    end
    local line = label .. " -> " .. (passed and table.concat(results, "|") or "error")
    print((line:gsub("%c", "~")))
end

local function all_matches(text, pattern, from)
    local found = {}
    for first, second in text:gmatch(pattern, from) do
        found[#found + 1] = first .. "/" .. tostring(second)
    end
    return table.unpack(found)
end

local letters = { "a", "a", "b", "B", "1", " ", "(", ")", "-", "]", "%", "^", "\0", "." }
local items = {
    "a", "a", "b", ".", ".", "%a", "%A", "%d", "%s", "%S", "%w", "%p", "%l", "%u", "%c", "%x", "%g",
    "%.", "%(", "[ab]", "[^a]", "[a-c]", "[%d%s]", "[]]", "[^]]", "[a-]", "[%]-]", "[", "]", "%",
    "*", "*", "+", "-", "?", "(", ")", "(.)", "(a*)", "(%w+)", "()", "%1", "%2", "%b()", "%baa",
    "%f[%w]", "%f[%W]", "%f", "^", "$", "\0",
}
local replacements = { "", "<%0>", "%1", "%2", "%%", "%", 7, { a = "A", b = false }, string.upper }

for _ = 1, 250 do
    local text, pattern, from = made_of(letters, 9), made_of(items, 4), below(12) - 5
    local label = text .. " ~ " .. pattern .. " @" .. from
    show("find " .. label, pcall(string.find, text, pattern, from, below(8) == 0))
    show("match " .. label, pcall(string.match, text, pattern))
    show("gmatch " .. label, pcall(all_matches, text, pattern, from))
    local with = replacements[below(#replacements) + 1]
    show("gsub " .. label, pcall(string.gsub, text, pattern, with, below(2) == 0 and 1 or nil))
end

local function changed(name, ...)
    local list = {}
    for i = 1, below(7) do
        list[i] = below(10)
    end
    local result = table[name](list, ...)
    local items_now = {}
    for i = -1, 12 do
        items_now[i + 2] = tostring(list[i])
    end
    return table.concat(items_now, " "), result ~= list and result
end

for _ = 1, 25 do
    show("push", pcall(changed, "insert", "x"))
    show("insert", pcall(changed, "insert", below(8), "x"))
    show("pop", pcall(changed, "remove"))
    show("remove", pcall(changed, "remove", below(8)))
    show("move", pcall(changed, "move", below(5), below(7), below(5)))
    show("concat", pcall(changed, "concat", "-", 1 + below(2), below(5)))
    show("unpack", pcall(changed, "unpack", below(4)))
    show("sort", pcall(changed, "sort"))
end

local list = { 1, 2, { 3 } }
show("operators", true, -#list, 1 -#list, #list // 2, #"ab" .. #list, #list[3], 2^#list, ~#list)
show("powers", true, 2^2^3, -2^2, 2^-1, (-2)^3, 0^0, 2 * 3^2, "2"^2)
show("texts", true, "#^", '\'#', "\\" .. #list, [[#^]], [==[]]#]==], --[[ ' ]] #list, --[=[
]] " ]=] #list) -- it's #1

local joiner = setmetatable({}, { __concat = function(a, b) return type(a) .. type(b) end })
local function same(...) return ... end
local joined = 1 .. 2
same(joined)
joined = joined .. "x"
;(same)(joined)
show("joins", true, joined, 1 + 2 .. 3 * 4, -1 .. - -2, 1e-1 .. .5, 0x1p-1 .. "", 2^2 .. #list)
show("calls", true, same "a" .. same [[b]] .. same { "c" } [1] .. ("d"):upper() .. same("e", "f"))
show("looser", true, 1 .. 2 == "12", 1 .. 2 ~= "12", ~1 .. 1,
    (pcall(function() return joiner .. 1 ~ 1 end)), nil or 1 .. 2 and 3 .. 4)
show("joiners", true, joiner .. 1, 1 .. joiner, joiner .. not 1, {} .. joiner, 1 .. 2 .. joiner)
show("nested", true, joiner .. function() if joined then return 1 .. 2 end end,
    list[1 .. "" == "1" and 2] -- ..
    .. (function(...) for _ = 1, 1 .. 0 == "10" and 1 do joined = ... .. "" end
    return joined end)(7) .. "..")
