#include <webp/encode.h>
#include <webp/mux.h>

#include <algorithm>
#include <cctype>
#include <cmath>

#include "framing.h"
#include "player.h"
#include "report.h"

namespace cli {
namespace {

/// The seconds that an animation or a sheet covers.
double span_of(const RenderArgs& args, const Presentation& shown) {
    return args.duration.value_or(shown.period.value_or(showing_time(shown.duration)));
}

constexpr double kMaxAnimationFrames = 100'000;
/// An animation is held in memory until it ends. This is nine minutes of 1280x720 at 30 frames a second.
constexpr double kMaxAnimationPixels = 0x1p34;

bool has_extension(std::string path, std::string_view extension) {
    std::ranges::transform(path, path.begin(), [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
    return path.ends_with(extension);
}

/// Calls `keep(number, picture)` for `count` frames, `interval` apart.
template <class Keep>
void for_each_frame(Player& player, double first, double interval, std::uint32_t count, Keep keep) {
    Progress progress("frame", count);
    player.begin(first);
    for (std::uint32_t number = 0; number < count; ++number) {
        if (number > 0) player.advance_to(first + (number * interval));
        keep(number, player.stage().capture(player.finish()));
        progress.advance();
    }
}

std::string animate(Player& player, const PlayArgs& play, const RenderArgs& args) {
    const double frames = std::max(std::round(span_of(args, player.presentation()) * args.fps), 1.0);
    if (frames > kMaxAnimationFrames) throw UsageError("an animation can have at most 100,000 frames");
    if (frames * play.size[0] * play.size[1] > kMaxAnimationPixels)
        throw UsageError("an animation can have at most 2^34 pixels in all; make it shorter or smaller");
    const auto check = [&args](int done) {
        if (done == 0) throw brazier::Error(brazier::ErrorCode::BadFile, args.output + ": cannot encode the animation");
    };
    const auto milliseconds = [&args](double frame) { return static_cast<int>(std::lround(frame * 1000 / args.fps)); };
    const int width = static_cast<int>(play.size[0]);
    const int height = static_cast<int>(play.size[1]);
    const std::unique_ptr<WebPAnimEncoder, decltype(&WebPAnimEncoderDelete)> encoder(
        WebPAnimEncoderNew(width, height, nullptr), WebPAnimEncoderDelete);
    WebPConfig config;
    check(WebPConfigPreset(&config, WEBP_PRESET_DEFAULT, 92));
    config.use_sharp_yuv = 1;

    for_each_frame(player, play.time.value_or(0), 1 / args.fps, static_cast<std::uint32_t>(frames),
                   [&](std::uint32_t number, const brazier::Image& image) {
                       WebPPicture picture;
                       check(WebPPictureInit(&picture));
                       const std::unique_ptr<WebPPicture, decltype(&WebPPictureFree)> owner(&picture, WebPPictureFree);
                       picture.use_argb = 1;
                       picture.width = width;
                       picture.height = height;
                       check(WebPPictureImportRGBA(&picture, image.rgba.data(), 4 * width));
                       check(WebPAnimEncoderAdd(encoder.get(), &picture, milliseconds(number), &config));
                   });
    check(WebPAnimEncoderAdd(encoder.get(), nullptr, milliseconds(frames), nullptr));
    WebPData data{};
    const std::unique_ptr<WebPData, decltype(&WebPDataClear)> owner(&data, WebPDataClear);
    check(WebPAnimEncoderAssemble(encoder.get(), &data));
    return {data.bytes, data.bytes + data.size};
}

brazier::Image contact_sheet(Player& player, const PlayArgs& play, const RenderArgs& args, Size grid) {
    const std::uint32_t frames = grid[0] * grid[1];
    const double interval = span_of(args, player.presentation()) / frames;
    brazier::Image sheet{.width = play.size[0],
                         .height = play.size[1],
                         .rgba = std::vector<std::uint8_t>(std::size_t{4} * play.size[0] * play.size[1])};
    for_each_frame(
        player, play.time.value_or(interval / 2), interval, frames,
        [&](std::uint32_t number, const brazier::Image& cell) {
            // Cells that do not divide the sheet evenly are cropped by up to a pixel.
            const auto edge = [&](std::size_t axis, std::size_t place) { return place * play.size[axis] / grid[axis]; };
            const std::size_t left = edge(0, number % grid[0]);
            const std::size_t top = edge(1, number / grid[0]);
            for (std::size_t y = top; y < edge(1, (number / grid[0]) + 1); ++y) {
                std::copy_n(&cell.rgba[4 * (y - top) * cell.width], 4 * (edge(0, (number % grid[0]) + 1) - left),
                            &sheet.rgba[4 * ((y * sheet.width) + left)]);
            }
        });
    return sheet;
}

}  // namespace

void render(const PlayArgs& play, const RenderArgs& args) {
    const bool animated = has_extension(args.output, ".webp");
    if (!animated && !has_extension(args.output, ".png"))
        throw UsageError("the output must end in .png, or .webp for an animation");
    if (animated && args.sheet) throw UsageError("a contact sheet is written as .png");
    if (!animated && !args.sheet && args.duration) throw UsageError("--duration needs a .webp output or --sheet");

    const Size grid = args.sheet.value_or(Size{1, 1});
    Player player(play, check_input(play),
                  {(play.size[0] + grid[0] - 1) / grid[0], (play.size[1] + grid[1] - 1) / grid[1]}, true);
    OutputFile output(args.output);
    if (animated) {
        output.write(animate(player, play, args));
    } else if (args.sheet) {
        output.write(brazier::encode_png(contact_sheet(player, play, args, grid)));
    } else {
        player.begin(play.time.value_or(1));
        output.write(brazier::encode_png(player.stage().capture(player.finish())));
    }
    player.close();
    output.commit();
}

}  // namespace cli
