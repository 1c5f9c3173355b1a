-- LÖVE, with a SpriteBatch wherever one texture allows it. ../scene.h describes the arguments and the items.
local ffi = require "ffi"
ffi.cdef "typedef struct { float x, y, vx, vy, dx, dy; uint8_t r, g, b, a; uint16_t image, additive; } item;"
local graphics = love.graphics
local folder, style, frames, picture = arg[2], arg[3], tonumber(arg[4]), arg[5]

local function read(name)
    return assert(io.open(folder .. "/" .. name, "rb")):read("*a")
end

local function load(name)
    local pixels = love.image.newImageData(love.filesystem.newFileData(read(name), name))
    pixels:mapPixel(function(_, _, r, g, b, a) return r * a, g * a, b * a, a end)
    return graphics.newImage(pixels)
end

local bytes = read("items")
local count = #bytes / ffi.sizeof("item")
local items = ffi.new("item[?]", count)
ffi.copy(items, bytes, #bytes)
local images, quads, atlas = {}, {}, load("atlas.png")
for i = 0, 63 do
    images[i] = load("assets/" .. i .. ".png")
    local width, height = images[i]:getDimensions()
    quads[i] = graphics.newQuad(i % 8 * (width + 2) + 1, math.floor(i / 8) * (height + 2) + 1, width, height, atlas)
end
local cx, cy = images[0]:getWidth() / 2, images[0]:getHeight() / 2
local batch = graphics.newSpriteBatch(style == "atlas" and atlas or images[0], count, "stream")

local draw_item = ({
    upright = function(_, x, y) batch:add(x - cx, y - cy) end,
    rotated = function(it, x, y, seconds)
        batch:setColor(it.r / 255, it.g / 255, it.b / 255)
        batch:add(x, y, it.dx + seconds, 1, 1, cx, cy)
    end,
    mixed = function(it, x, y)
        graphics.setColor(1, 1, 1, 1 - it.additive)
        graphics.draw(images[it.image], x - cx, y - cy)
    end,
    atlas = function(it, x, y)
        batch:setColor(1, 1, 1, 1 - it.additive)
        batch:add(quads[it.image], x - cx, y - cy)
    end,
    lines = function(it, x, y)
        graphics.setColor(it.r / 255, it.g / 255, it.b / 255)
        graphics.line(x, y, x + it.dx, y + it.dy)
    end,
})[style]

local function draw(seconds)
    graphics.clear(20 / 255, 40 / 255, 60 / 255)
    graphics.setBlendMode("alpha", style == "lines" and "alphamultiply" or "premultiplied")
    graphics.setLineWidth(2)
    batch:clear()
    for i = 0, count - 1 do
        local it = items[i]
        draw_item(it, it.x + it.vx * seconds, it.y + it.vy * seconds, seconds)
    end
    graphics.draw(batch)
    graphics.present()
end

function love.errorhandler(message)
    io.stderr:write(message, "\n")
    os.exit(1)
end

function love.run()
    if picture then
        graphics.captureScreenshot(function(shot)
            local file = assert(io.open(picture, "wb"))
            file:write(shot:encode("png"):getString())
            file:close()
        end)
        draw(0)
    else
        local times = {}
        for frame = -1, frames do
            local start = os.clock()
            draw((frame + 1) / 60)
            times[math.max(frame, 1)] = os.clock() - start
        end
        table.sort(times)
        print(times[math.floor(frames / 2) + 1] * 1e9 / count)
    end
    return function() return 0 end
end
