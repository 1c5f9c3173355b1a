-- The scene of game/game.c.
local LINES, TEXTS, WARM_UP, FRAMES = 2000, 4096, 10, 60
local case = os.getenv("TEXT_CASE")

local function format(n)
    return string.format("Player %04d caught %06d minnows in the Weir", n % TEXTS, n % TEXTS * 7919 % 1000000)
end

function love.run()
    local file = assert(io.open(os.getenv("TEXT_FONT"), "rb"))
    love.graphics.setFont(love.graphics.newFont(love.filesystem.newFileData(file:read("*a"), "font.otf"), 16, "none"))
    local texts = {}
    for i = 0, TEXTS - 1 do
        texts[i] = format(i)
    end
    local draw, formats = love.graphics.print, case == "formatted"

    local function frame(number, lines)
        love.graphics.clear(0, 0, 0)
        for i = 0, lines - 1 do
            local n = number * 61 + i
            draw(formats and format(n) or texts[n % TEXTS], math.floor(i / 32) * 13, i % 32 * 22)
        end
        love.graphics.present()
    end

    if case == "picture" then
        love.graphics.captureScreenshot(function(image)
            local out = assert(io.open(os.getenv("TEXT_PICTURE"), "wb"))
            out:write(image:encode("png"):getString())
            out:close()
        end)
        frame(0, 32)
    else
        local start
        for number = 0, WARM_UP + FRAMES - 1 do
            start = number == WARM_UP and os.clock() or start
            frame(number, LINES)
        end
        print((os.clock() - start) * 1e9 / (FRAMES * LINES * #texts[0]))
    end
    return function() return 0 end
end
