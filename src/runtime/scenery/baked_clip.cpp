#include "runtime/scenery/baked_clip.h"

#include <algorithm>
#include <bit>

#include "core/heap_sort.h"
#include "core/integers.h"
#include "core/text.h"

namespace brazier {
namespace {

/// Of the model's size, by which a vertex may stray between two frames.
constexpr float kBakeTolerance = 1e-3F;
/// Seconds. Nothing that lasts less can be seen.
constexpr float kShortestFrame = 2e-3F;
/// 64 MiB. Nodes count too, since they are evaluated for each frame.
constexpr double kMaxBakedCells = 0x1p22;
constexpr float kFarthestVertex = 1e12F;

/// Half the size of a box, once a matrix has turned and scaled it.
vec3 spread(const mat4& matrix, vec3 extent) {
    return (glm::abs(vec3(matrix[0])) * extent.x) + (glm::abs(vec3(matrix[1])) * extent.y) +
           (glm::abs(vec3(matrix[2])) * extent.z);
}

/// A pose at one time.
struct Sample {
    float time = 0;
    std::vector<mat4> joints;
    std::vector<float> weights;
    Aabb box;
};

class Baker {
public:
    Baker(const Rig& rig, const Rig::Clip& clip, const ClipSampler& sampler, const SkinShape& shape,
          std::uint32_t stride)
        : rig_(rig), clip_(clip), sampler_(sampler), shape_(shape), stride_(stride), nodes_(rig.nodes.size()) {
        for (const SkinShape::Part& part : shape.parts) work_ += static_cast<double>(part.pieces.size());
        work_ = std::max<double>(work_ + static_cast<double>(nodes_.size()), stride);
    }

    void bake() {
        const float duration = sampler_.duration();
        std::vector<float> times{duration};
        for (const Rig::Channel& channel : clip_.channels)
            times.insert(times.end(), channel.times.begin(), channel.times.end());
        heap_sort(times);

        Sample last = sample(0);
        write(last);
        for (const float time : times) {
            if (time <= last.time || (time < last.time + kShortestFrame && time < duration)) continue;
            Sample before = sample(std::nextafter(time, 0.0F));
            Sample at = sample(time);
            const bool jumps = strays(before, before, 0, at);
            before.time = time;
            divide(last, jumps ? before : at);
            if (jumps) write(at);
            last = std::move(at);
        }
        if (cells.size() == stride_) write(last);
    }

    std::vector<vec4> cells;
    Aabb bounds;

private:
    Sample sample(float time) {
        for (std::uint32_t node = 0; node < nodes_.size(); ++node) {
            nodes_[node] = sampler_.local(node, time);
            if (const int parent = rig_.nodes[node].parent; parent >= 0)
                nodes_[node] = nodes_[static_cast<std::size_t>(parent)] * nodes_[node];
        }
        Sample pose{.time = time, .joints = std::vector(shape_.joints.size(), mat4(1)), .weights = {}, .box = {}};
        for (std::size_t number = 0; number < pose.joints.size(); ++number) {
            if (shape_.joints[number] == SkinShape::kStill) continue;
            const Rig::Joint& joint = rig_.joints[shape_.joints[number]];
            pose.joints[number] = nodes_[joint.node] * std::bit_cast<mat4>(joint.inverse_bind);
        }
        for (const auto& [pieces, node, reaches] : shape_.parts) {
            vec3 growth(0);
            for (std::size_t target = 0; target < reaches.size(); ++target) {
                pose.weights.push_back(sampler_.added_weight(node, target, time));
                growth += reaches[target] * std::abs(pose.weights.back());
            }
            for (const auto& [joint, box] : pieces) {
                const vec3 center = pose.joints[joint] * vec4(box.center(), 1);
                const vec3 extent = spread(pose.joints[joint], box.extent() + growth);
                if (!(glm::length(center) + glm::length(extent) <= kFarthestVertex))
                    fail(ErrorCode::OverLimit, "the clip ", in_quotes(clip_.name), " takes the model too far, at ",
                         time, " s");
                pose.box = pose.box.with(Aabb{.min = center - extent, .max = center + extent});
            }
        }
        return pose;
    }

    /// Whether any vertex, a share of the way between two frames, could be too far from where it is in `exact`.
    [[nodiscard]] bool strays(const Sample& from, const Sample& to, float share, const Sample& exact) const {
        const float allowed = kBakeTolerance * 2 * glm::length(exact.box.extent());
        std::size_t weight = 0;
        for (const auto& [pieces, node, reaches] : shape_.parts) {
            vec3 growth(0);
            vec3 slack(0);
            vec3 change(0);
            for (const vec3 reach : reaches) {
                const float own = exact.weights[weight];
                growth += reach * std::abs(own);
                slack += reach * std::abs(own - glm::mix(from.weights[weight], to.weights[weight], share));
                change += reach * std::abs(to.weights[weight] - from.weights[weight]);
                ++weight;
            }
            for (const auto& [joint, box] : pieces) {
                const mat4 error =
                    exact.joints[joint] - (from.joints[joint] * (1 - share)) - (to.joints[joint] * share);
                // The last term is for a joint that turns while a weight changes.
                const vec3 reach = glm::abs(vec3(error * vec4(box.center(), 1))) +
                                   spread(error, box.extent() + growth) + spread(exact.joints[joint], slack) +
                                   spread(to.joints[joint] - from.joints[joint], change * share * (1 - share));
                if (glm::length(reach) > allowed) return true;
            }
        }
        return false;
    }

    /// Writes the frames after `from`, up to and with `to`.
    void divide(const Sample& from, const Sample& to) {
        const float time = glm::mix(from.time, to.time, 0.5F);
        if (time - from.time >= kShortestFrame && time < to.time) {
            const Sample middle = sample(time);
            // A spline can cross the straight line in the middle.
            if (strays(from, to, 0.5F, middle) || strays(from, to, 0.25F, sample(glm::mix(from.time, time, 0.5F)))) {
                divide(from, middle);
                divide(middle, to);
                return;
            }
        }
        write(to);
    }

    void write(const Sample& pose) {
        spent_ += work_;
        if (spent_ > kMaxBakedCells)
            fail(ErrorCode::OverLimit, "the clip ", in_quotes(clip_.name),
                 " would take more than 64 MiB once baked; make it shorter, or give it fewer joints");
        std::size_t at = cells.size();
        cells.resize(at + stride_, vec4(0));
        cells[at++] = vec4(pose.box.min, pose.time > 0 ? pose.time / sampler_.duration() : 0);
        cells[at++] = vec4(pose.box.max, 0);
        for (const mat4& joint : pose.joints) {
            for (int row = 0; row < 3; ++row)
                cells[at++] = {joint[0][row], joint[1][row], joint[2][row], joint[3][row]};
        }
        for (std::size_t weight = 0; weight < pose.weights.size(); ++weight)
            cells[cells.size() - 1 - (weight / 4)][static_cast<int>(weight % 4)] = pose.weights[weight];
        bounds = bounds.with(pose.box);
    }

    const Rig& rig_;
    const Rig::Clip& clip_;
    const ClipSampler& sampler_;
    const SkinShape& shape_;
    std::uint32_t stride_;
    std::vector<mat4> nodes_;
    double work_ = 0, spent_ = 0;  ///< For a frame, and so far.
};

}  // namespace

BakedClip::BakedClip(const Rig& rig, const Rig::Clip& clip, const SkinShape& shape, Heap& geometry)
    : geometry_(geometry),
      sampler_(rig, clip),
      stride_(kFrameJoints + (3 * static_cast<std::uint32_t>(shape.joints.size())) + ceil_div(shape.weights, 4)) {
    Baker baker(rig, clip, sampler_, shape, stride_);
    baker.bake();
    block_ = geometry.store(std::as_bytes(std::span(baker.cells)));
    frames_ = static_cast<std::uint32_t>(baker.cells.size() / stride_);
    bounds_ = baker.bounds;
}

BakedClip::Between BakedClip::at(float phase) const {
    const auto phase_of = [this](std::uint32_t frame) { return geometry_.read<vec4>(address() + (frame * stride_)).w; };
    std::uint32_t low = 0;
    for (std::uint32_t high = frames_ - 1; high - low > 1;) {
        const std::uint32_t middle = (low + high) / 2;
        (phase_of(middle) <= phase ? low : high) = middle;
    }
    const float from = phase_of(low);
    const float to = phase_of(low + 1);
    return {.first = address() + (low * stride_), .share = phase >= to ? 1 : (phase - from) / (to - from)};
}

}  // namespace brazier
