#include <png.h>
#include <turbojpeg.h>
#include <webp/encode.h>

#include "io/image/image_codecs.h"
#include "support/support.h"

namespace brazier::test {
namespace {

/// Three pixels by one, from their stored bytes. `extra` may add chunks.
std::string png_of(int type, int bits, std::vector<png_byte> row,
                   const std::function<void(png_structp, png_infop)>& extra = {}, int interlace = PNG_INTERLACE_NONE) {
    std::string bytes;
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop info = png_create_info_struct(png);
    const auto write = [](png_structp writer, png_bytep data, std::size_t size) {
        static_cast<std::string*>(png_get_io_ptr(writer))->append(data, data + size);
    };
    png_set_write_fn(png, &bytes, write, nullptr);
    png_set_IHDR(png, info, 3, 1, bits, type, interlace, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    if (extra) extra(png, info);
    png_bytep rows = row.data();
    png_set_rows(png, info, &rows);
    png_write_png(png, info, PNG_TRANSFORM_IDENTITY, nullptr);
    png_destroy_write_struct(&png, &info);
    return bytes;
}

TEST(Images, EveryKindOfPngGivesItsOwnNumbers) {
    using Rgba = std::vector<std::uint8_t>;
    const auto palette = [](png_structp png, png_infop info) {
        const std::array<png_color, 3> colors = {{{10, 20, 30}, {200, 100, 0}, {1, 2, 3}}};
        const std::array<png_byte, 2> alphas = {0, 128};
        png_set_PLTE(png, info, colors.data(), 3);
        png_set_tRNS(png, info, alphas.data(), 2, nullptr);
    };
    const auto linear = [](png_structp png, png_infop info) { png_set_gAMA(png, info, 1); };
    const Rgba greys = {0, 0, 0, 255, 100, 100, 100, 255, 255, 255, 255, 255};
    const std::vector<std::pair<std::string, Rgba>> cases = {
        {png_of(PNG_COLOR_TYPE_GRAY, 8, {0, 100, 255}), greys},
        {png_of(PNG_COLOR_TYPE_GRAY, 8, {0, 100, 255}, linear, PNG_INTERLACE_ADAM7), greys},
        {png_of(PNG_COLOR_TYPE_GRAY, 16, {0, 0, 100, 100, 255, 255}), greys},
        {png_of(PNG_COLOR_TYPE_GRAY, 2, {0b00011100}), {0, 0, 0, 255, 85, 85, 85, 255, 255, 255, 255, 255}},
        {png_of(PNG_COLOR_TYPE_GRAY_ALPHA, 8, {7, 0, 100, 50, 255, 255}),
         {7, 7, 7, 0, 100, 100, 100, 50, 255, 255, 255, 255}},
        {png_of(PNG_COLOR_TYPE_PALETTE, 4, {0x01, 0x20}, palette), {10, 20, 30, 0, 200, 100, 0, 128, 1, 2, 3, 255}},
        {png_of(PNG_COLOR_TYPE_RGB_ALPHA, 16,
                {9, 9, 20, 20, 30, 30, 0, 0, 200, 200, 100, 100, 0, 0, 128, 128, 1, 1, 2, 2, 3, 3, 255, 255}, linear),
         {9, 20, 30, 0, 200, 100, 0, 128, 1, 2, 3, 255}},
    };
    for (const auto& [bytes, expected] : cases) EXPECT_EQ(decode_image(bytes).rgba, expected);
}

TEST(Images, AllThreeFormatsDecodeAndRefuseDamage) {
    Image image{.width = 24, .height = 10, .rgba = {}};
    for (std::uint8_t texel = 0; texel < 240; ++texel) image.rgba.insert(image.rgba.end(), {texel, 100, 30, 255});

    std::uint8_t* webp = nullptr;
    const std::size_t webp_size = WebPEncodeLosslessRGBA(image.rgba.data(), 24, 10, 96, &webp);
    tjhandle encoder = tj3Init(TJINIT_COMPRESS);
    tj3Set(encoder, TJPARAM_QUALITY, 100);
    tj3Set(encoder, TJPARAM_SUBSAMP, TJSAMP_444);
    unsigned char* jpeg = nullptr;
    std::size_t jpeg_size = 0;
    tj3Compress8(encoder, image.rgba.data(), 24, 0, 10, TJPF_RGBA, &jpeg, &jpeg_size);

    for (const std::string& bytes :
         {encode_png(image), std::string(webp, webp + webp_size), std::string(jpeg, jpeg + jpeg_size)}) {
        EXPECT_GT(psnr(decode_image(bytes), image), 45);
        EXPECT_TRUE(
            mentions(refusal(ErrorCode::BadFile, [&] { decode_image(bytes.substr(0, bytes.size() / 2)); }), "damaged"));
    }
    WebPFree(webp);
    tj3Free(jpeg);
    tj3Destroy(encoder);
}

}  // namespace
}  // namespace brazier::test
