#include <fast_float/fast_float.h>

#include <CLI/CLI.hpp>
#include <charconv>
#include <cmath>
#include <fstream>
#include <iostream>

#include "commands.h"
#include "effect_library.h"
#include "report.h"

namespace cli {
namespace {

enum Status : std::uint8_t { kDone, kBadInput, kBadUsage, kNoGpu };

constexpr double kLatest = 1e9;
constexpr double kFarthest = 1e9;

double parse_number(std::string_view text, double min, double max) {
    double number = NAN;
    const auto result = fast_float::from_chars(text.data(), text.data() + text.size(), number);
    if (result.ptr != text.data() + text.size() || !(number >= min && number <= max)) {
        std::ostringstream message;
        message << '"' << text << "\" is not a number from " << min << " to " << max;
        throw UsageError(message.str());
    }
    return number;
}

std::uint32_t parse_count(std::string_view text, std::uint32_t min, std::uint32_t max) {
    const double number = parse_number(text, min, max);
    if (number != std::floor(number)) throw UsageError('"' + std::string(text) + "\" is not a whole number");
    return static_cast<std::uint32_t>(number);
}

std::vector<std::string> split(const std::string& text, char separator, std::size_t parts, const std::string& form) {
    std::vector<std::string> pieces = CLI::detail::split(text, separator);
    if (pieces.size() != parts) throw UsageError('"' + text + "\" is not of the form " + form);
    return pieces;
}

brazier::Vec3 parse_point(const std::string& text) {
    const auto parts = split(text, ',', 3, "X,Y,Z");
    const auto axis = [&parts](std::size_t number) {
        return static_cast<float>(parse_number(parts[number], -kFarthest, kFarthest));
    };
    return {.x = axis(0), .y = axis(1), .z = axis(2)};
}

Size parse_size(const std::string& text, std::uint32_t most) {
    const auto parts = split(text, 'x', 2, "4x3");
    return {parse_count(parts[0], 1, most), parse_count(parts[1], 1, most)};
}

brazier::Color parse_color(std::string_view text) {
    const std::string_view digits = text.substr(text.starts_with('#') ? 1 : 0);
    std::uint32_t rgb = 0;
    if (digits.size() != 6 ||
        std::from_chars(digits.data(), digits.data() + digits.size(), rgb, 16).ptr != digits.data() + digits.size()) {
        throw UsageError('"' + std::string(text) + "\" is not a colour of the form RRGGBB");
    }
    return brazier::Color::hex(rgb);
}

Setting parse_setting(const std::string& text) {
    const auto parts = split(text, '=', 2, "NAME=NUMBER, NAME=#RRGGBB or NAME=X,Y,Z");
    if (parts[1].starts_with('#')) return {.name = parts[0], .value = parse_color(parts[1])};
    if (std::ranges::count(parts[1], ',') > 1) return {.name = parts[0], .value = parse_point(parts[1])};
    return {.name = parts[0], .value = static_cast<float>(parse_number(parts[1], -kFarthest, kFarthest))};
}

brazier::Raster parse_raster(const std::string& text) {
    if (text == "auto") return brazier::Raster::Auto;
    if (text == "quads") return brazier::Raster::Quads;
    if (text == "compute") return brazier::Raster::Compute;
    throw UsageError('"' + text + "\" is not auto, quads or compute");
}

brazier::Occlusion parse_occlusion(const std::string& text) {
    if (text == "auto") return brazier::Occlusion::Auto;
    if (text == "on") return brazier::Occlusion::On;
    if (text == "off") return brazier::Occlusion::Off;
    throw UsageError('"' + text + "\" is not auto, on or off");
}

std::uint32_t parse_samples(const std::string& text) {
    if (text != "1" && text != "4") throw UsageError('"' + text + "\" is not 1 or 4");
    return text == "1" ? 1 : 4;
}

brazier::Backend parse_backend(const std::string& text) {
    for (const auto backend : {brazier::Backend::Auto, brazier::Backend::WebGpu, brazier::Backend::Cpu}) {
        if (text == name_of(backend)) return backend;
    }
    throw UsageError('"' + text + "\" is not auto, webgpu or cpu");
}

/// Adds options to a command, each with the parser of its value.
class Options {
public:
    explicit Options(CLI::App* command) : command_(command) {}

    CLI::Option* add(const std::string& name, const std::string& form, const std::string& help,
                     const std::function<void(const std::string&)>& store) {
        const auto store_all = [name, store](const CLI::results_t& values) {
            try {
                for (const std::string& value : values) store(value);
            } catch (const UsageError& error) {
                throw CLI::ValidationError(name, error.what());
            }
            return true;
        };
        return command_->add_option(name, store_all, help)->type_name(form)->take_all();
    }

    template <class Number>
    void number(const std::string& name, const std::string& form, const std::string& help, Number& into, double min,
                double max) {
        add(name, form, help, [&into, min, max](const std::string& text) {
            into = static_cast<std::conditional_t<std::is_same_v<Number, float>, float, double>>(
                parse_number(text, min, max));
        });
    }

    template <class Count>
    void count(const std::string& name, const std::string& help, Count& into, std::uint32_t min, std::uint32_t max) {
        add(name, "N", help, [&into, min, max](const std::string& text) { into = parse_count(text, min, max); });
    }

    void point(const std::string& name, const std::string& help, std::optional<brazier::Vec3>& into) {
        add(name, "X,Y,Z", help, [&into](const std::string& text) { into = parse_point(text); });
    }

    void picture(Size& size, brazier::Raster& raster, brazier::Occlusion& occlusion) {
        add("--size", "WxH", "Default " + std::to_string(size[0]) + "x" + std::to_string(size[1]),
            [&size](const std::string& text) { size = parse_size(text, 8192); });
        add("--raster", "auto|quads|compute",
            "How additive sprites and tiny instances are drawn; the picture is the same",
            [&raster](const std::string& text) { raster = parse_raster(text); });
        add("--occlusion", "auto|on|off", "Whether hidden instances are skipped; the picture is the same",
            [&occlusion](const std::string& text) { occlusion = parse_occlusion(text); });
    }

    void engine(EngineArgs& engine) {
        add("--backend", "auto|webgpu|cpu", "Who evaluates particles",
            [&engine](const std::string& text) { engine.backend = parse_backend(text); });
        count("--threads", "For the CPU back end (default: one for each core)", engine.threads, 1, 64);
    }

private:
    CLI::App* command_;
};

/// The library takes a bare name for a built-in's. Here it may be a file too, or else an installed effect.
std::string as_input(std::string name) {
    if (name.find_first_of("./\\") != std::string::npos) return name;
    for (const std::vector<std::string>& builtins : {brazier::builtin_effects(), brazier::builtin_scenes()}) {
        if (std::ranges::find(builtins, name) != builtins.end()) return name;
    }
    if (CLI::ExistingFile(name).empty()) return "./" + name;
    const auto installed = installed_effects();
    if (installed.contains(name)) return installed.at(name);
    return CLI::ExistingPath(name).empty() ? "./" + name : name;
}

void add_assets(CLI::App* command, brazier::Host& host) {
    const auto set = [&host](const std::string& folder) { host.asset_folder = host.root_folder = folder; };
    command
        ->add_option_function<std::string>("--assets", set,
                                           "The input may name any file in this folder (default: its own)")
        ->type_name("FOLDER")
        ->check(CLI::ExistingDirectory.description(""));
}

template <class Names>
void add_input(CLI::App* command, Names& into, const std::string& help, brazier::Host& host) {
    command->add_option("INPUT", into, help)->required()->transform(as_input);
    add_assets(command, host);
}

CLI::App* add_player(CLI::App& app, const std::string& name, const std::string& help, PlayArgs& play) {
    CLI::App* command = app.add_subcommand(name, help);
    add_input(command, play.input, "A built-in's name; an effect or scene file; a three.quarks export; or a glTF model",
              play.host);
    Options options(command);
    options.number("--time", "T", "Seconds since it began to play (default 1; 0 for what moves)", play.time, 0,
                   kLatest);
    options.number("--step", "DT", "Reach that time by frames of DT seconds, not by seeking", play.step, 1e-6, kLatest);
    options.count("--seed", "Default 0", play.seed, 0, UINT32_MAX);
    options.count("--copies", "Independent plays with different seeds", play.copies, 0, 1'000'000);
    options.number("--spread", "R", "Scatter the copies on the ground within R of the origin", play.spread, 0,
                   kFarthest);
    options.point("--velocity", "Move each copy at this velocity, once a frame", play.velocity);
    options.number("--clock", "S", "The engine has already run for S seconds", play.clock, 0, kLatest);
    options.add("--set", "NAME=VALUE", "Set a parameter to a number, #RRGGBB or X,Y,Z",
                [&play](const std::string& text) { play.settings.push_back(parse_setting(text)); });
    options.count("--budget", "The most particles in the world", play.budget, 0, 1U << 30U);
    options.add("--wind", "X,Y,Z", "Metres a second",
                [&play](const std::string& text) { play.wind = parse_point(text); });
    options
        .add("--wgsl", "FILE", "Functions that the effect names",
             [&play](const std::string& path) {
                 play.wgsl_file = path;
                 play.wgsl = std::string(std::istreambuf_iterator<char>(std::ifstream(CLI::to_path(path)).rdbuf()), {});
             })
        ->check(CLI::ExistingFile);
    options.add("--camera", "X,Y,Z|NAME", "Default: the scene's first, or one that frames the input",
                [&play](const std::string& text) {
                    if (text.find(',') == std::string::npos) {
                        play.camera_name = text;
                    } else {
                        play.camera = parse_point(text);
                    }
                });
    command->add_option("--clip", play.clip, "For a model: the animation that it plays, in a loop")->type_name("NAME");
    options.point("--look-at", "Default: the middle of the input", play.look_at);
    options.add("--background", "RRGGBB", "For an input that has none (default 0b0d12)",
                [&play](const std::string& text) { play.background = parse_color(text); });
    options.add("--bloom", "SHARE", "From 0 to 1",
                [&play](const std::string& text) { play.bloom = static_cast<float>(parse_number(text, 0, 1)); });
    options.add("--samples", "1|4", "Default: 4 for scenery, 1 for an effect",
                [&play](const std::string& text) { play.samples = parse_samples(text); });
    options.picture(play.size, play.draw.raster, play.draw.occlusion);
    options.engine(play.engine);
    command->add_flag_callback("--no-cull", [&play] { play.draw.cull = false; }, "Draw what is out of view too");
    command->add_flag_callback("--no-lod", [&play] { play.draw.coarseness = 0; }, "Draw every mesh at full detail");
    command->add_flag_callback("--no-lights", [&play] { play.draw.lights = false; }, "Leave out point and spot lights");
    command->add_flag_callback("--no-shadows", [&play] { play.draw.shadows = false; }, "Leave out the sun's shadows");
    command->add_flag("--minimap", play.overlays, "Show a minimap, and each instance's bounds");
    command->add_option("--stats", play.stats, "Write a JSON line of statistics for each frame")->type_name("FILE");
    return command;
}

CLI::App* add_render(CLI::App& app, PlayArgs& play, RenderArgs& args) {
    CLI::App* command = add_player(app, "render", "Draw a picture, a contact sheet or an animation", play);
    command->add_option("-o,--output", args.output, "FILE.png, or FILE.webp for an animation")
        ->required()
        ->type_name("FILE");
    Options options(command);
    options.number("--duration", "D",
                   "Seconds that an animation or a sheet covers (default: the effect's or the clip's own, or 3)",
                   args.duration, 1e-3, 1e6);
    options.number("--fps", "F", "An animation's frames a second (default 30)", args.fps, 0.01, 1000);
    options.add("--sheet", "CxR", "A contact sheet of C by R frames",
                [&args](const std::string& text) { args.sheet = parse_size(text, 64); });
    return command;
}

CLI::App* add_bench(CLI::App& app, BenchArgs& args) {
    CLI::App* command =
        app.add_subcommand("bench", "Time frames, from the update until the GPU is idle or the list is made");
    command->add_option("CASE", args.cases, "Default: all")->check(CLI::IsMember(bench_cases()));
    command->add_flag("--json", args.json, "One JSON line for each case");
    command->add_flag("--small", args.small, "Counts that suit a software rasteriser, as they do by default on one");
    command->add_option("--pictures", args.pictures, "Save each case's last frame here")->check(CLI::ExistingDirectory);
    Options options(command);
    options.count("--count", "Particles, fires, copies, effects, starts, tiles a side, lights, characters or houses",
                  args.count, 1, 1U << 30U);
    options.count("--frames", "The most frames to time (default 200)", args.frames, 1, 1'000'000);
    options.number("--seconds", "S", "Stop timing after this long (default 3)", args.seconds, 0, 3600);
    options.number("--pace", "MS", "Begin frames at least this far apart, as a display would", args.pace_ms, 0, 1000);
    options.number("--pixels", "W", "The width of `sprites` (default 16)", args.pixels, 0.1, 4096);
    options.add("--samples", "1|4", "Default 1",
                [&args](const std::string& text) { args.samples = parse_samples(text); });
    options.picture(args.size, args.raster, args.occlusion);
    options.engine(args.engine);
    command->add_flag("--scalar", args.scalar, "Keep the CPU back end from using SIMD");
    command->add_flag("--away", args.away, "Turn the camera away from the work");
    command->add_option("--input", args.input, "The effect of `copies`")->type_name("INPUT")->transform(as_input);
    command
        ->add_option("--with", args.guest, "Add one play of this effect, held at one second, in the middle of the view")
        ->type_name("INPUT")
        ->transform(as_input);
    add_assets(command, args.host);
    options.point("--camera", "For `copies`. Default: one that sees every particle", args.camera);
    options.point("--look-at", "For `copies`, with --camera", args.look_at);
    return command;
}

int run(int argc, char** argv) {
    CLI::App app("Brazier draws game effects.", "brazier");
    app.set_version_flag("--version", BRAZIER_VERSION)->description("Print the version");
    app.require_subcommand(0, 1);
    PlayArgs play;
    RenderArgs render_args;
    BenchArgs bench_args;
    std::vector<std::string> inputs;
    Status status = kDone;

    add_render(app, play, render_args)->callback([&] { render(play, render_args); });
    add_player(app, "view", "Play in a window, and reload when the file is saved", play)->callback([&] { view(play); });
    add_player(app, "dump", "Print the living particles as JSON lines", play)->callback([&] { dump(play); });
    CLI::App* checker = app.add_subcommand("check", "Validate and describe inputs, with no GPU");
    add_input(checker, inputs, "Built-ins' names or files", play.host);
    checker->callback([&] { status = check(inputs, play.host) ? kDone : kBadInput; });
    CLI::App* converter = app.add_subcommand("convert", "Write a three.quarks export as an effect file");
    add_input(converter, play.input, "A three.quarks export", play.host);
    converter->add_option("-o,--output", render_args.output, "The effect file")->required()->type_name("FILE");
    converter->callback([&] { convert(play.input, render_args.output, play.host); });
    app.add_subcommand("list", "Name the built-in effects and scenes")->callback(list);
    add_bench(app, bench_args)->callback([&] { bench(bench_args); });

    try {
        app.parse(argc, app.ensure_utf8(argv));
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? kDone : kBadUsage;
    }
    if (app.get_subcommands().empty()) {
        std::cerr << app.help();
        return kBadUsage;
    }
    if (!std::cout.flush()) throw brazier::Error(brazier::ErrorCode::BadFile, "cannot write to standard output");
    return status;
}

}  // namespace
}  // namespace cli

int main(int argc, char** argv) {
    try {
        return cli::run(argc, argv);
    } catch (const cli::UsageError& error) {
        cli::say(error.what());
        return cli::kBadUsage;
    } catch (const brazier::Error& error) {
        cli::say(error.what());
        const bool gpu = error.code() == brazier::ErrorCode::NoGpu || error.code() == brazier::ErrorCode::GpuFailure ||
                         error.code() == brazier::ErrorCode::OutOfMemory;
        return gpu ? cli::kNoGpu : cli::kBadInput;
    } catch (const std::exception& error) {
        cli::say(error.what());
        return cli::kBadInput;
    }
}
