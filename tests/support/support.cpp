#include "support/support.h"

#include <algorithm>
#include <filesystem>
#include <list>
#include <random>
#include <set>

#include "io/files/disk.h"
#include "io/json/json.h"

namespace brazier::test {
namespace {

/// The keys of every object under `node`, or of only those that are a schema's "properties".
void gather_keys(const Node& node, bool schema, std::set<std::string_view>& keys) {
    for (const Node& item : node.is_list() ? node.list() : std::vector<Node>()) gather_keys(item, schema, keys);
    if (!node.is_object()) return;
    for (const std::string_view key : schema ? node["properties"].keys() : node.keys()) keys.insert(key);
    for (const std::string_view key : node.keys()) gather_keys(node[key], schema, keys);
}

/// On the project's own drive, since an asset folder of "/" reaches no other on Windows.
std::filesystem::path temporary_folder() {
    const std::filesystem::path system = std::filesystem::temp_directory_path();
    return system.root_name() == std::filesystem::current_path().root_name() ? system
                                                                             : std::filesystem::absolute("out");
}

}  // namespace

std::string effect_file(std::string_view emitters, std::string_view top) {
    return concat(R"({"format": "brazier-effect", "version": 1, )", top, R"("emitters": [)", emitters, "]}");
}

std::string repeated(std::string_view item, std::size_t count) {
    std::string items(item);
    while (--count > 0) items.append(",").append(item);
    return items;
}

std::string replaced(std::string text, std::string_view part, std::string_view by) {
    for (std::size_t at = 0; (at = text.find(part, at)) != std::string::npos; at += by.size())
        text.replace(at, part.size(), by);
    return text;
}

std::string read_file(std::string_view path) { return read_from_disk(path).value(); }

std::uint32_t seeds(std::uint32_t usual) {
    const char* factor = std::getenv("BRAZIER_SEEDS");
    return factor != nullptr ? usual * static_cast<std::uint32_t>(std::stoul(factor)) : usual;
}

std::string refusal(ErrorCode code, const std::function<void()>& action) {
    try {
        action();
    } catch (const Error& error) {
        EXPECT_EQ(error.code(), code) << error.what();
        return error.what();
    }
    ADD_FAILURE() << "nothing was refused";
    return {};
}

testing::AssertionResult mentions(const std::string& text, std::string_view part) {
    return testing::AssertionResult(text.find(part) != std::string::npos)
           << "looked for <" << part << "> in <" << text << ">";
}

testing::AssertionResult same_particles(std::vector<Particle> actual, std::vector<Particle> expected, float tolerance) {
    if (actual.size() != expected.size())
        return testing::AssertionFailure() << actual.size() << " particles, not " << expected.size();
    const auto by_id = [](const Particle& particle) { return std::pair(particle.emitter, particle.id); };
    std::ranges::sort(actual, {}, by_id);
    std::ranges::sort(expected, {}, by_id);
    const auto numbers = [](const Particle& p) {
        return std::array{p.age,    p.life,    p.position.x, p.position.y, p.position.z, p.size.x,         p.size.y,
                          p.size.z, p.color.r, p.color.g,    p.color.b,    p.color.a,    p.rotation / 360, p.frame};
    };
    for (std::size_t number = 0; number < actual.size(); ++number) {
        const auto got = numbers(actual[number]);
        const auto wanted = numbers(expected[number]);
        const auto near = [tolerance](float a, float b) {
            return std::abs(a - b) <= tolerance * std::max(1.0F, std::abs(b));
        };
        if (by_id(actual[number]) != by_id(expected[number]) || !std::ranges::equal(got, wanted, near)) {
            return testing::AssertionFailure()
                   << "emitter " << actual[number].emitter << " has " << testing::PrintToString(got) << ", not "
                   << testing::PrintToString(wanted);
        }
    }
    return testing::AssertionSuccess();
}

std::vector<std::string> analytic_builtins() {
    std::vector<std::string> names = builtin_effects();
    std::erase_if(names, [](const std::string& name) {
        return std::ranges::any_of(check_effect(name).emitters,
                                   [](const EmitterInfo& emitter) { return emitter.tier == Tier::Simulated; });
    });
    return names;
}

std::vector<Particle> of_play(std::vector<Particle> particles, Play play) {
    std::erase_if(particles, [play](const Particle& particle) { return particle.play != play; });
    return particles;
}

double psnr(const Image& a, const Image& b) {
    if (a.rgba.size() != b.rgba.size()) return 0;
    double squares = 0;
    for (std::size_t at = 0; at < a.rgba.size(); ++at)
        squares += at % 4 == 3 ? 0 : std::pow(a.rgba[at] - b.rgba[at], 2);
    return 10 * std::log10(255.0 * 255 * 3 * a.width * a.height / std::max(squares, 1e-9));
}

testing::AssertionResult looks_as_it_did(const Image& picture, std::string_view name, double decibels) {
    const std::string path = concat("tests/pictures/", name, ".png");
    if (std::getenv("BRAZIER_ACCEPT_PICTURES") != nullptr) save_png(picture, path);
    const double likeness = psnr(picture, load_image(path));
    return testing::AssertionResult(likeness > decibels) << name << " is " << likeness << " dB from its picture";
}

testing::AssertionResult uses_every_field(const std::vector<std::string>& files, const std::string& schema) {
    LoadBudget load_budget;
    const Document declaring(read_file(schema), schema, load_budget);
    std::list<Document> users;
    std::set<std::string_view> declared;
    std::set<std::string_view> used;
    gather_keys(declaring.root(), true, declared);
    for (const std::string& file : files)
        gather_keys(users.emplace_back(read_file(file), file, load_budget).root(), false, used);
    if (declared.size() < 80) return testing::AssertionFailure() << "only " << declared.size() << " fields were found";
    std::erase_if(declared, [&used](std::string_view key) { return used.contains(key); });
    return testing::AssertionResult(declared.empty()) << "it lacks " << testing::PrintToString(declared);
}

vec4 light_at(const std::vector<float>& light, std::uint32_t x, std::uint32_t y, std::uint32_t width) {
    const std::size_t at = 4 * ((std::size_t{y} * width) + x);
    return {light.at(at), light.at(at + 1), light.at(at + 2), light.at(at + 3)};
}

vec4 total_light(const std::vector<float>& light) {
    std::array<double, 4> sums{};
    for (std::size_t at = 0; at < light.size(); ++at) sums[at % 4] += light[at];
    return {sums[0], sums[1], sums[2], sums[3]};
}

std::string temporary_file(std::string_view name, std::string_view bytes) {
    static const std::unique_ptr<std::filesystem::path, void (*)(std::filesystem::path*)> folder(
        new std::filesystem::path(temporary_folder() / concat("brazier-", std::random_device()())),
        [](std::filesystem::path* path) {
            std::error_code ignored;
            std::filesystem::remove_all(*std::unique_ptr<std::filesystem::path>(path), ignored);
        });
    const std::filesystem::path path = *folder / std::u8string(name.begin(), name.end());
    std::filesystem::create_directories(path.parent_path());
    const std::u8string spelling = path.generic_u8string();
    std::string text(spelling.begin(), spelling.end());
    write_to_disk(text, bytes);
    return text;
}

}  // namespace brazier::test
