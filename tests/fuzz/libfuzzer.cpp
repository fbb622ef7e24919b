// libFuzzer's way in. Usage, from the project's root: brazier_fuzz --TARGET CORPUS [LIBFUZZER'S OPTIONS]
#include <algorithm>
#include <optional>

#include "fuzz/json_mutator.h"
#include "fuzz/targets.h"
#include "io/files/disk.h"

namespace {

const brazier::fuzz::Target* target = nullptr;
std::optional<brazier::fuzz::JsonMutator> mutator;

std::string_view text_of(const std::uint8_t* bytes, std::size_t size) {
    return {reinterpret_cast<const char*>(bytes), size};
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, readability-non-const-parameter): libFuzzer's own declarations.
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* bytes, std::size_t size, std::size_t most);

extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
    using namespace brazier;
    const std::span words(*arguments, static_cast<std::size_t>(*count));
    for (const fuzz::Target& known : fuzz::targets()) {
        if (words.size() > 2 && concat("--", known.name) == words[1]) target = &known;
    }
    if (target == nullptr) fail(ErrorCode::BadArgument, "name a target of tests/fuzz/targets.cpp, and then a folder");
    const std::vector<std::string> seeds = target->seeds();
    if (target->is_json) mutator.emplace(seeds);
    if (std::string_view(words[2]).ends_with('/')) {
        for (const std::string& seed : seeds) write_to_disk(concat(words[2], "seed-", &seed - seeds.data()), seed);
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    target->run(text_of(bytes, size));
    return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* bytes, std::size_t size, std::size_t most, unsigned seed) {
    if (!mutator || seed % 8 == 0) return LLVMFuzzerMutate(bytes, size, most);
    const std::string mutated = mutator->mutate(text_of(bytes, size), seed);
    if (mutated.size() > most) return size;
    std::ranges::copy(mutated, bytes);
    return mutated.size();
}
// NOLINTEND(readability-identifier-naming, readability-non-const-parameter)
