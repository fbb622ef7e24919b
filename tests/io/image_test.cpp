#include <png.h>
#include <turbojpeg.h>
#include <webp/encode.h>

#include "io/image/image_codecs.h"
#include "support/images.h"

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

std::string jpeg_of(const Image& image) {
    tjhandle encoder = tj3Init(TJINIT_COMPRESS);
    tj3Set(encoder, TJPARAM_QUALITY, 100);
    tj3Set(encoder, TJPARAM_SUBSAMP, TJSAMP_444);
    unsigned char* jpeg = nullptr;
    std::size_t size = 0;
    tj3Compress8(encoder, image.rgba.data(), static_cast<int>(image.width), 0, static_cast<int>(image.height),
                 TJPF_RGBA, &jpeg, &size);
    std::string bytes(jpeg, jpeg + size);
    tj3Free(jpeg);
    tj3Destroy(encoder);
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

    for (const std::string& bytes : {encode_png(image), std::string(webp, webp + webp_size), jpeg_of(image)}) {
        EXPECT_GT(psnr(decode_image(bytes), image), 45);
        EXPECT_TRUE(
            mentions(refusal(ErrorCode::BadFile, [&] { decode_image(bytes.substr(0, bytes.size() / 2)); }), "damaged"));
    }
    WebPFree(webp);
}

TEST(Images, AJpegWithStrayBytesDecodesUnlessItIsCutShort) {
    const Image image = *white_disc(64);
    const std::string stray = replaced(jpeg_of(image), "\xff\xda", "oops\xff\xda");
    EXPECT_EQ(decode_image(stray).rgba, decode_image(jpeg_of(image)).rgba);
    EXPECT_TRUE(
        mentions(refusal(ErrorCode::BadFile, [&] { decode_image(stray.substr(0, stray.size() - 200)); }), "damaged"));
}

TEST(Images, APhotographIsTurnedUpright) {
    using namespace std::string_literals;
    // Its texels are 0, 40 and 80, above 120, 160 and 200.
    const Image stored = *painted(3, 2, [](std::uint32_t x, std::uint32_t y) {
        const auto grey = static_cast<std::uint8_t>(40 * ((3 * y) + x));
        return Texel{grey, grey, grey, 255};
    });
    const std::vector<std::string> shown = {"012/345/",  "210/543/",  "543/210/",  "345/012/",
                                            "03/14/25/", "30/41/52/", "52/41/30/", "25/14/03/"};
    const auto digits_of = [](const Image& image) {
        std::string digits;
        for (std::size_t texel = 0; texel < image.rgba.size() / 4; ++texel)
            digits += concat((image.rgba[4 * texel] + 20) / 40, (texel + 1) % image.width == 0 ? "/" : "");
        return digits;
    };
    for (char orientation = 1; orientation <= 8; ++orientation) {
        for (const std::string& tiff : {"MM\0*\0\0\0\x08\0\1\1\x12\0\3\0\0\0\1\0"s + orientation + "\0\0"s,
                                        "II*\0\x08\0\0\0\1\0\x12\1\3\0\1\0\0\0"s + orientation + "\0\0\0"s}) {
            const std::string jpeg = jpeg_of(stored).insert(2, "\xff\xe1\0\x1e"s + "Exif\0\0"s + tiff);
            const std::string png = encode_png(stored).insert(33, "\0\0\0\x16"s + "eXIf" + tiff + "sum.");
            EXPECT_EQ(digits_of(decode_image(jpeg)), shown[orientation - 1]);
            EXPECT_EQ(digits_of(decode_image(png)), shown[orientation - 1]);
        }
    }
}

}  // namespace
}  // namespace brazier::test
