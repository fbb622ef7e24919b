#include "render/cpu/programs/records.h"

#include "render/cpu/programs/launch.h"
#include "render/cpu/programs/packing.h"

namespace brazier::cpu {
namespace {

/// A thinner sprite would twinkle as it crossed pixel centres, so it is widened and dimmed instead.
constexpr float kThinnestPixels = 1.5F;
/// Of a flame's noise: 3 of the 16 cells after which it repeats.
constexpr float kScrollPerSecond = 3.0F / 16;
/// At a sharp bend, a join is at most this many times as wide as its ribbon.
constexpr float kLongestMitre = 2;

/// Whether its pixels show though its opacity is zero.
bool is_solid(const Subject& subject) {
    return subject.looks(LookFlag::Opaque) || subject.look.cutoff > 0 ||
           (subject.looks(LookFlag::Premultiplied) && subject.shape == RecordShape::Sprite);
}

bool has_images(const Subject& subject) {
    return subject.looks(LookFlag::Textured) || subject.looks(LookFlag::Layered);
}

Value shows(const Subject& subject, Value opacity) { return is_solid(subject) ? Value::mask(true) : opacity > 0; }

Value brightest(const Value3& v) { return max(v.x, max(v.y, v.z)); }

/// What the colours of corners are divided by, as list_layout.h has it.
struct ColorScale {
    Value exponent, scale;
};

ColorScale color_scale(Value peak) {
    const Value exponent = floor((log2(max(peak, 1e-9F)) * 8) + 257);
    return {.exponent = exponent, .scale = exp2((exponent - 256) / 8)};
}

}  // namespace

Value depth_key(Value distance) {
    // A positive float's bits rise with it: 4 bits of exponent and 15 of mantissa. Inverting them turns the order
    // round.
    const Value size = shift_right(integer_subtract(min(abs(distance) + 1, 65000), 1), 8);
    return apply(Code::Xor, {size, choose(distance >= 0, Value::bits(0x7ffffU), Value::bits(0x80000U))});
}

Evaluated thinned(const Inputs& inputs, Evaluated particle) {
    const Value draw = unit_random(inputs.word(&BirthValues::key), Salt::Thinning);
    const Value showing = saturate(((inputs.word(&PlayValues::share) * 1.1F) - draw) * 10);
    particle.slots[Slot::Opacity] = particle.slots[Slot::Opacity] * showing;
    particle.is_alive = particle.is_alive & (showing > 0);
    return particle;
}

Evaluated dimmed(const Subject& subject, const Inputs& inputs, Evaluated particle) {
    SlotValues& slots = particle.slots;
    const Value share = inputs.word(&PlayValues::fade, 0, {.low = 0, .high = 1});
    slots[Slot::LightIntensity] = slots[Slot::LightIntensity] * share;
    const bool fades_in_shader =
        subject.looks(LookFlag::Premultiplied) || subject.look.cutoff > 0 || subject.look.function != 0;
    if (subject.looks(LookFlag::Opaque)) {
        slots.set(Slot::Size, slots.vector(Slot::Size) * (subject.looks(LookFlag::Segment) ? share : sqrt(share)));
    } else if (fades_in_shader && !subject.looks(LookFlag::Distort)) {
        slots[Slot::Distortion] = share - 1;
    } else {
        slots[Slot::Opacity] = choose(share < 1, saturate(slots[Slot::Opacity]) * share, slots[Slot::Opacity]);
    }
    return particle;
}

Value3 light_of(const Subject& subject, const Value3& color) {
    return each_part(
        [&](Value part) { return subject.is(StreamFlag::SrgbNumbers) ? to_linear(max(part, 0)) : max(part, 0); },
        color);
}

Recorder::Recorder(const Subject& subject, const Inputs& inputs, Variant variant)
    : subject_(subject), inputs_(inputs), variant_(variant), pose_(PoseValue::from(inputs, variant.pose)) {
    // A trail's points are in the world already.
    if (subject.record.births != Births::Trail) return;
    pose_ = {};
    pose_.scale = inputs.word(&TrailPointValues::scale);
}

// The view.

Value3 Recorder::to_view(const Value3& v, bool is_point) const {
    if (v.x.is_literal() || v.y.is_literal() || v.z.is_literal())
        return (inputs_.matrix(&ViewValues::axes) * v) + (is_point ? inputs_.vector(&ViewValues::origin) : Value3());
    const Operation operation{
        .code = Code::ToView, .constants = {.number = is_point ? 1U : 0U, .table = {}}, .dependence = kOnView};
    const auto [x, y, z] = apply<3>(operation, {v.x, v.y, v.z});
    return {x, y, z};
}

Value Recorder::pixel_at(const Value3& point) const {
    return max((inputs_.word(&ViewValues::pixel) * point.z) + inputs_.word(&ViewValues::pixel, 1), 0);
}

Value3 Recorder::view_ray(const Value3& point) const {
    const Value perspective = inputs_.word(&ViewValues::perspective);
    return (point * perspective) + Value3(0, 0, perspective - 1);
}

Value Recorder::shows_side(const Value3& point, const Value3& normal) const {
    if (subject_.look.sides == Sides::Both) return Value::mask(true);
    const Value facing = dot(normal, view_ray(point));
    return subject_.look.sides == Sides::Front ? facing < 0 : facing >= 0;
}

Value Recorder::is_in_view(const Value3& center, Value radius) const {
    const Constants planes{.number = subject_.is(StreamFlag::DepthTest) ? 6U : 4U, .table = {}};
    return apply<1>({.code = Code::InView, .constants = planes, .dependence = kOnView},
                    {center.x, center.y, center.z, radius})[0];
}

Value Recorder::coverage(const Value3& center, const Value3& normal) const {
    const Value3 ray = view_ray(center);
    const Value area = normal.x.is(0) && normal.y.is(0) ? normal.z : dot(normal, ray) / min(ray.z, -1e-9F);
    const Value pixel = pixel_at(center);
    return min(abs(area) / max(pixel * pixel, 1e-30F), inputs_.word(&ViewValues::pixels));
}

// Shapes.

Value3 Recorder::shape_stretch() const {
    const bool is_only_mirrored = subject_.is(StreamFlag::PixelSize) || subject_.record.facing == Facing::Heading;
    return is_only_mirrored ? sign(pose_.stretch) : pose_.stretch;
}

Matrix3 Recorder::body_axes(const Evaluated& particle) const {
    const Matrix3 emitter = emitter_axes(subject_.record);
    Matrix3 turns;
    for (std::size_t turn = 0; turn < subject_.record.turns; ++turn) {
        const Value3 axis = unit_or(particle.slots.vector(Slot::Turns, 4 * turn), kUp);
        turns = turns * matrix_of(Rotation::about(axis, particle.slots.at(Slot::Turns, (4 * turn) + 3)));
    }
    const Matrix3 own =
        particle.body.frame * Matrix3{unit_or(emitter.x, kRight), unit_or(emitter.y, kUp), unit_or(emitter.z, kBack)};
    const auto in_world = [this](const Value3& axis) { return rotate(pose_.rotation, shape_stretch() * axis); };
    Matrix3 axes = own * turns;
    axes = {in_world(axes.x), in_world(axes.y), in_world(axes.z)};
    if (subject_.record.facing == Facing::Heading) {
        const Value3 ahead = unit_or(particle.body.velocity_in(pose_), in_world(own.y));
        const Value3 side = unit_or(cross(kUp, ahead), kRight);
        axes = Matrix3{side * pose_.handedness(), ahead, cross(side, ahead)} * turns;
    }
    return {to_view(axes.x, false), to_view(axes.y, false), to_view(axes.z, false)};
}

Recorder::Axes Recorder::facing_axes(const Evaluated& particle) const {
    PoseValue pose = pose_;
    pose.stretch = shape_stretch();
    const Value3 signs = sign(pose.stretch);
    const Value3 right(signs.x * signs.z, 0, 0);
    switch (subject_.record.facing) {
        case Facing::Camera: return {right, Value3(0, signs.y, 0)};
        case Facing::Flat:
            return {to_view(pose.stretched_in_world(kRight) * Value3(signs.x, 0, signs.x), false),
                    to_view(pose.stretched_in_world(-kBack) * Value3(signs.z, 0, signs.z), false)};
        case Facing::Upright: {
            const Value3 right_in_world = unit_or(Value3(kRight) * inputs_.matrix(&ViewValues::axes), kRight);
            return {right * (pose.stretch.is(1) ? 1 : length(pose.stretched_in_world(right_in_world))),
                    to_view(kUp, false) * (signs.y * length(pose.stretched_in_world(kUp)))};
        }
        default: {
            const Matrix3 axes = body_axes(particle);
            return {axes.x, -axes.z};
        }
    }
}

Recorder::Axes Recorder::sprite_axes(const Evaluated& particle, const Value3& center, Value half_width,
                                     Value half_height) const {
    if (subject_.record.facing == Facing::Velocity) {
        const Value3 ray = unit_or(view_ray(center), -kBack);
        const Value3 ahead = unit_or(to_view(particle.body.velocity_in(pose_), false), kUp);
        const Value3 side = unit_or(cross(ray, ahead), kRight);
        // Seen end on, it would vanish. It keeps as much length on the screen as it has height.
        const Value3 across = cross(side, ray);
        const Value shortfall = max(min(abs(half_width), abs(half_height)) - abs(half_width * dot(ahead, across)), 0);
        return {(ahead * -half_width) - (across * (shortfall * sign(half_width))),
                side * (half_height * pose_.handedness())};
    }
    const auto [right, up] = facing_axes(particle);
    const auto [cosine, sine] = cos_sin(particle.slots[Slot::Rotation]);
    return {((right * cosine) + (up * sine)) * half_width, ((up * cosine) - (right * sine)) * half_height};
}

std::array<Value, 2> Recorder::sprite_size(const Evaluated& particle) const {
    const Value3 size = particle.slots.vector(Slot::Size);
    Value width = size.x * subject_.record.sprite_scale.x;
    if (subject_.record.facing == Facing::Velocity)
        width = width + (size.x * particle.slots[Slot::Stretch] * length(particle.body.velocity_in(pose_)));
    return {width, size.y * subject_.record.sprite_scale.y};
}

Matrix3 Recorder::mesh_axes(const Evaluated& particle, const Value3& center) const {
    const Value scale = subject_.is(StreamFlag::PixelSize) ? pixel_at(center) : pose_.scale;
    const Value3 size = particle.slots.vector(Slot::Size) * scale;
    if (subject_.record.facing >= Facing::Emitter) {
        const Matrix3 axes = body_axes(particle);
        if (subject_.record.facing == Facing::Beam) {
            const Value3 ahead = unit_or(axes * particle.slots.vector(Slot::Turns), kRight);
            const Value3 side = unit_or(cross(view_ray(center), ahead), kUp);
            return {ahead * size.x, side * size.y, cross(ahead, side) * size.z};
        }
        return {axes.x * size.x, axes.y * size.y, axes.z * size.z};
    }
    const auto [width, height] = sprite_size(particle);
    const auto [right, up] = sprite_axes(particle, center, width * scale, height * scale);
    return {right, up, unit_or(cross(right, up), {}) * (size.z * pose_.handedness())};
}

// Paint.

Value3 Recorder::view_color(const SlotValues& slots, const Value3& color, const Value3& point) const {
    const Value brightness = slots[Slot::Brightness];
    if (variant_.in_display_space && subject_.is(StreamFlag::SrgbNumbers) && brightness.is(1) && !variant_.in_fog)
        return each_part([](Value part) { return clamp(part, 0, 107); }, color);
    Value3 light = each_part([&](Value part) { return clamp(part * brightness, 0, 65504); }, light_of(subject_, color));
    if (variant_.in_fog) {
        const Matrix3 axes = inputs_.matrix(&ViewValues::axes);
        const Value perspective = inputs_.word(&ViewValues::perspective);
        const Value3 ray(point.x * perspective, point.y * perspective, point.z);
        const Value3 sight = unit_or(ray * axes, -kUp);
        const Value height =
            dot(point - inputs_.vector(&ViewValues::origin), axes.y) - inputs_.word(&ViewValues::fog_height);
        const Value thinning = -inputs_.word(&ViewValues::fog_thinning);
        const Value at_eye = (height - (sight.y * length(ray))) * thinning;
        const Value gap = max(abs((height * thinning) - at_eye), 1e-3F);
        const Value mean = exp(min(max(height * thinning, at_eye), 40)) * (1 - exp(-gap)) / gap;
        const Value clear = exp(-inputs_.word(&ViewValues::fog_density) * length(ray) * mean);
        const Value glow = exp2(((dot(sight, inputs_.vector(&ViewValues::to_sun)) - 1) * 4) -
                                (sqrt((sight.y * sight.y) + 0.001F) * 9));
        const Value3 fog = inputs_.vector(&ViewValues::fog_color) + (inputs_.vector(&ViewValues::sun_glow) * glow);
        light = (light * clear) + (subject_.is(StreamFlag::AddsLight) ? Value3() : fog * (1 - clear));

        const Value3 curve = inputs_.vector(&ViewValues::depth_fog);
        const Value along = saturate(curve.y - (curve.x * point.z));
        const Value left = (1 - (along * along * (3 - (along * 2)))) * exp(-(curve.z * point.z * point.z));
        const Value3 haze = inputs_.vector(&ViewValues::depth_fog_color);
        light = (light * left) + (subject_.is(StreamFlag::AddsLight) ? Value3() : haze * (1 - left));
    }
    return variant_.in_display_space ? each_part(to_display, light) : light;
}

bool Recorder::keeps_numbers(const SlotValues& slots) const {
    return slots[Slot::Brightness].is(1) && !variant_.in_fog &&
           (subject_.is(StreamFlag::SrgbNumbers) || !variant_.in_display_space);
}

Value3 Recorder::record_color(const SlotValues& slots, Slot slot, const Value3& point) const {
    return keeps_numbers(slots) ? slots.vector(slot) : view_color(slots, slots.vector(slot), point);
}

void Recorder::pack_color(std::vector<Value>& words, const SlotValues& slots, const Value3& point, Value root) const {
    const Value3 color = record_color(slots, Slot::Color, point);
    const bool is_left_to_shader =
        keeps_numbers(slots) && subject_.is(StreamFlag::SrgbNumbers) && !variant_.in_display_space;
    words[9] = pack_light(color.x, color.y);
    words[10] = pack_light(color.z, root) | Value::bits(is_left_to_shader ? kSrgbBit : 0);
}

Value Recorder::mip_level(const Value3& center, const Axes& axes) const {
    const LookRecord& look = subject_.look;
    const Value3 clip_x = inputs_.vector(&ViewValues::clip_x);
    const Value3 clip_y = inputs_.vector(&ViewValues::clip_y);
    const Value slope = inputs_.word(&ViewValues::clip_w);
    const Value w = (slope * center.z) + inputs_.word(&ViewValues::clip_w, 1);
    // Of the pixels along an axis, times w.
    const auto square = [&](const Value3& axis) {
        const Value x =
            (clip_x.x * axis.x) + (axis.z * (clip_x.y - (slope * dot(clip_x, {center.x, center.z, 1}) / w)));
        const Value y =
            (clip_y.x * axis.y) + (axis.z * (clip_y.y - (slope * dot(clip_y, {center.y, center.z, 1}) / w)));
        return (x * x) + (y * y);
    };
    const vec2 texels = glm::max(look.tile * glm::abs(look.tiling), vec2(1e-6F));
    const Value least = min(square(axes[0]) / (texels.x * texels.x), square(axes[1]) / (texels.y * texels.y));
    return clamp(apply(Code::RoughLog2, {max((w * w) / max(least, 1e-30F), 1)}) * 0.5F, 0, look.last_level);
}

std::vector<Value> Recorder::common_words(const Evaluated& particle) const {
    const SlotValues& slots = particle.slots;
    const LookRecord& look = subject_.look;
    const bool distorts = subject_.looks(LookFlag::Distort);
    Value frame = 0;
    if (has_images(subject_) && (look.frames > 1 || subject_.looks(LookFlag::BlendFrames))) {
        const auto frames = static_cast<float>(look.frames);
        frame = max(slots[Slot::Frame] - (floor(apply(Code::Divide, {slots[Slot::Frame], frames})) * frames), 0);
    }
    const bool rises = look.kind == LookKind::Flame || distorts;
    const bool has_noise =
        rises || look.kind == LookKind::Puff || subject_.looks(LookFlag::Dissolve) || look.function != 0;
    const Value scroll =
        unit_random(inputs_.word(&BirthValues::key), Salt::Scroll) + (rises ? particle.age * kScrollPerSecond : 0);

    std::vector<Value> words(kLevelResult + 1);
    words[7] = Value::bits(subject_.look_address << 9U);
    words[8] =
        shift_left(to_integer(frame * 256), 12) | (has_noise ? to_integer(scroll * 4096) & Value::bits(4095) : 0);
    if (subject_.looks(LookFlag::Layered)) {
        const Value pan = to_integer(slots[Slot::Pan] * 65536);
        words[8] =
            shift_left(to_integer(frame * 256), 12) | shift_left(pan, 28) | (shift_right(pan, 4) & Value::bits(4095));
    }
    words[11] = pack_unorm16s(slots[Slot::Scroll], slots.at(Slot::Scroll, 1));
    words[12] = pack_halves(saturate(slots[Slot::Dissolve]),
                            distorts ? min(abs(slots[Slot::Distortion]) * pose_.scale, 1e4F) : slots[Slot::Distortion]);
    return words;
}

void Recorder::finish(std::vector<Value>& words, Value is_kept, Value distance, Value coverage) const {
    words[kKept] = is_kept;
    words[kSortKey] = depth_key(distance) | inputs_.word(&PlayValues::layer);
    words[kCoverage] = coverage;
    if ((subject_.record.sort_bits >> kLevelsShift) != 0) words[kLevelResult] = inputs_.word(&PlayValues::first_level);
}

// Records.

std::vector<Value> Recorder::sprite(const Evaluated& particle) const {
    const SlotValues& slots = particle.slots;
    const Value3 position = to_view(particle.body.position_in(pose_), true);
    const Value pixel = pixel_at(position);
    auto [width, height] = sprite_size(particle);
    const Value opacity = saturate(slots[Slot::Opacity]);
    const Value is_seen = particle.is_alive & (abs(width * height) > 0) & shows(subject_, opacity);
    const Value unit = (subject_.is(StreamFlag::PixelSize) ? pixel : pose_.scale) * 0.5F;
    width = width * unit;
    height = height * unit;
    Value root = sqrt(opacity);
    if (!subject_.is(StreamFlag::PixelSize) && !is_solid(subject_)) {
        const auto widening = [&](Value half) { return max(pixel * (kThinnestPixels / 2) / abs(half), 1); };
        root = sqrt(opacity / (widening(width) * widening(height)));
        width = width * widening(width);
        height = height * widening(height);
    }
    const Axes axes = sprite_axes(particle, position, width, height);
    const auto& [right, up] = axes;
    const Value3 center = position - (right * subject_.record.pivot.x) - (up * subject_.record.pivot.y);
    const bool is_level = subject_.record.facing == Facing::Camera;
    const Value radius = is_level ? abs(width) + abs(height) : length(right) + length(up);
    const Value3 normal =
        is_level && subject_.look.sides == Sides::Both ? Value3(0, 0, width * height) : cross(right, up);

    std::vector<Value> words = common_words(particle);
    set_frame(words, center, radius, right, up);
    if (has_images(subject_) && subject_.look.last_level > 0)
        words[7] = words[7] | to_integer((mip_level(position, axes) * 32) + 0.5F);
    pack_color(words, slots, center, root);
    if (subject_.looks(LookFlag::Tones)) {
        const Value3 core = record_color(slots, Slot::Core, center);
        const Value3 outer = record_color(slots, Slot::Outer, center);
        words[13] = pack_light(core.x, core.y);
        words[14] = pack_light(core.z, outer.x);
        words[15] = pack_light(outer.y, outer.z);
    }
    // One that lies on a surface is sorted by its far edge, and so is under all that stands on it.
    const bool lies = subject_.record.facing == Facing::Flat || subject_.record.facing == Facing::Emitter;
    const Value reach = radius * (1 + (2 * subject_.look.decal_depth));
    finish(words, is_seen & is_in_view(center, reach) & shows_side(center, normal * pose_.handedness()),
           (lies ? abs(right.z) + abs(up.z) : 0) - center.z, coverage(center, normal * 4));
    return words;
}

std::vector<Value> Recorder::mesh(const Evaluated& particle) const {
    const SlotValues& slots = particle.slots;
    const Value3 position = to_view(particle.body.position_in(pose_), true);
    const Matrix3 axes = mesh_axes(particle, position);
    const Value3 center = position - (axes * vec3(subject_.record.pivot / 2.0F, 0));
    const Value size = sqrt(dot(axes.x, axes.x) + dot(axes.y, axes.y) + dot(axes.z, axes.z));
    const Value opacity = saturate(slots[Slot::Opacity]);

    std::vector<Value> words = common_words(particle);
    set_frame(words, center, size, axes.x, axes.y);
    pack_color(words, slots, center, sqrt(opacity));
    words[13] = pack_snorm16s(axes.z.x, axes.z.y, size);
    words[14] = pack_snorm16s(axes.z.z, 0, size);
    const Value radius = size * subject_.mesh_radius;
    finish(words, particle.is_alive & (size > 0) & shows(subject_, opacity) & is_in_view(center, radius),
           -(center + (axes * subject_.mesh_center)).z, coverage(center, {0, 0, radius * radius}));
    return words;
}

std::vector<Value> Recorder::triangle(std::span<const Evaluated> corners) const {
    std::array<Value3, 3> points;
    std::array<Value3, 3> colors;
    std::array<Value, 3> opacities;
    std::array<Value, 3> normals;
    Value handedness;
    for (std::size_t end = 0; end < 3; ++end) {
        const SlotValues& slots = corners[end].slots;
        const Value3 center = to_view(corners[end].body.position_in(pose_), true);
        const Matrix3 axes = mesh_axes(corners[end], center);
        const Matrix3 cofactors{cross(axes.y, axes.z), cross(axes.z, axes.x), cross(axes.x, axes.y)};
        handedness = sign(dot(axes.x, cofactors.x));
        points[end] =
            center +
            (axes * (inputs_.vector(&CornerValues::positions, 3 * end) - vec3(subject_.record.pivot / 2.0F, 0)));
        normals[end] =
            pack_normal(unit_or(cofactors * inputs_.vector(&CornerValues::normals, 3 * end) * handedness, kBack));
        colors[end] =
            view_color(slots, slots.vector(Slot::Color) * inputs_.vector(&CornerValues::colors, 3 * end), points[end]);
        opacities[end] = saturate(slots[Slot::Opacity] * inputs_.word(&CornerValues::opacities, end));
    }
    const Value3 first = points[1] - points[0];
    const Value3 second = points[2] - points[0];
    const Value size = max(length(first), length(second));
    const Value peak = max(max(brightest(colors[0]), brightest(colors[1])), brightest(colors[2]));
    const auto [exponent, scale] = color_scale(peak);

    std::vector<Value> words = common_words(corners[2]);
    set_frame(words, points[0], size, first, second);
    words[7] = words[7] | to_integer(exponent);
    words[9] = pack_roots(colors[0] / scale, opacities[0]);
    words[10] = pack_roots(colors[1] / scale, opacities[1]);
    words[13] = pack_roots(colors[2] / scale, opacities[2]);
    words[14] = normals[0] | shift_left(normals[1], 16);
    words[15] = normals[2] | shift_left(inputs_.word(&CornerValues::triangle), 16);
    const Value is_seen =
        corners[0].is_alive & (size > 0) & shows(subject_, opacities[0] + opacities[1] + opacities[2]);
    finish(words, is_seen & is_in_view(points[0], size) & shows_side(points[0], cross(first, second) * handedness),
           (points[0].z + points[1].z + points[2].z) / -3, coverage(points[0], cross(first, second) * 0.5F));
    return words;
}

std::vector<Value> Recorder::point(const Evaluated& particle, Value along, Value starts) const {
    const SlotValues& slots = particle.slots;
    const bool is_trail = subject_.record.births == Births::Trail;
    const Value3 position = to_view(is_trail ? particle.body.position : particle.body.position_in(pose_), true);
    const Value pixel = pixel_at(position);
    const Value width = abs(slots[Slot::Size]) * (subject_.is(StreamFlag::PixelSize) ? pixel : pose_.scale);
    const Value drawn = max(width, pixel * kThinnestPixels);
    const Value3 color = view_color(slots, slots.vector(Slot::Color), position);
    const std::vector<Value> words = common_words(particle);

    Results<PointValues> point;
    point.set(&PointValues::position, position);
    point.set(&PointValues::half_width, {drawn * 0.5F});
    if (subject_.record.facing == Facing::Swept)
        point.set(&PointValues::across, (body_axes(particle) * slots.vector(Slot::Turns)) * (drawn * 0.5F));
    point.set(&PointValues::color,
              {color.x, color.y, color.z, saturate(slots[Slot::Opacity]) * width / max(drawn, 1e-20F)});
    point.set(&PointValues::along, {along});
    point.set(&PointValues::frame_and_scroll, {words[8]});
    point.set(&PointValues::shift, {words[11]});
    point.set(&PointValues::details, {words[12]});
    point.set(&PointValues::starts, {starts & particle.is_alive});
    point.set(&PointValues::ends, {particle.is_alive});
    point.set(&PointValues::emitter, {inputs_.word(&PlayValues::emitter)});
    point.set(&PointValues::place, {is_trail ? 0 : inputs_.word(&PoseValues::place)});
    point.set(&PointValues::serial, {inputs_.word(&BirthValues::serial)});
    point.set(&PointValues::layer, {inputs_.word(&PlayValues::layer)});
    point.set(&PointValues::first_level, {inputs_.word(&PlayValues::first_level)});
    return {point.values().begin(), point.values().end()};
}

std::vector<Value> Recorder::segment() const {
    const auto word = [this](std::size_t point, auto field, std::size_t part = 0) {
        return inputs_.word(Source::Point, (point * kWordsIn<PointValues>)+word_of(field) + part);
    };
    const auto vector = [&](std::size_t point, auto field) {
        return Value3(word(point, field), word(point, field, 1), word(point, field, 2));
    };
    const auto joins_next = [&](std::size_t point) {
        const auto rises_by = [&](Word PointValues::* field, float rise) {
            return equal(to_float(integer_subtract(word(point + 1, field), word(point, field))), rise);
        };
        return word(point, &PointValues::starts) & word(point + 1, &PointValues::ends) &
               rises_by(&PointValues::serial, 1) & rises_by(&PointValues::emitter, 0) &
               rises_by(&PointValues::place, 0);
    };
    // Both segments at a point work out the same way across it, so they meet with no gap or overlap.
    const auto across = [&](std::size_t point) {
        if (subject_.record.facing == Facing::Swept) return vector(point, &PointValues::across);
        const Value3 here = vector(point, &PointValues::position);
        const auto on_screen = [&](std::size_t first) {
            const Value3 step = vector(first + 1, &PointValues::position) - vector(first, &PointValues::position);
            const Value slant = step.z * inputs_.word(&ViewValues::perspective) / min(here.z, -1e-6F);
            return choose(joins_next(first), unit_or({step.x - (here.x * slant), step.y - (here.y * slant), 0}, {}),
                          {});
        };
        const Value3 arriving = on_screen(point - 1);
        const Value3 leaving = on_screen(point);
        const Value3 ahead = unit_or(arriving + leaving, leaving);
        const Value slimming = max(max(dot(ahead, arriving), dot(ahead, leaving)), 1 / kLongestMitre);
        const Value half = min(word(point, &PointValues::half_width) / slimming, 6e4F);
        return Value3(-ahead.y * half, ahead.x * half, 0);
    };
    const Value3 start = vector(1, &PointValues::position);
    const Value3 end = vector(2, &PointValues::position);
    const std::array sides = {across(1), across(2)};
    const ColorScale colors =
        color_scale(max(brightest(vector(1, &PointValues::color)), brightest(vector(2, &PointValues::color))));
    const auto color = [&](std::size_t point) {
        return pack_roots(vector(point, &PointValues::color) / colors.scale, word(point, &PointValues::color, 3));
    };
    const Value width = word(1, &PointValues::half_width) + word(2, &PointValues::half_width);
    const Value3 middle = (start + end) * 0.5F;
    const Value is_kept = joins_next(1) &
                          shows(subject_, word(1, &PointValues::color, 3) + word(2, &PointValues::color, 3)) &
                          is_in_view(middle, length(end - start) + (width * kLongestMitre));
    return {start.x,
            start.y,
            start.z,
            end.x,
            end.y,
            end.z,
            pack_unorm16s(word(1, &PointValues::along), word(2, &PointValues::along)),
            Value::bits(subject_.look_address << 9U) | to_integer(colors.exponent),
            word(2, &PointValues::frame_and_scroll),
            color(1),
            color(2),
            word(2, &PointValues::shift),
            word(2, &PointValues::details),
            pack_halves(sides[0].z, sides[1].z),
            pack_halves(sides[0].x, sides[0].y),
            pack_halves(sides[1].x, sides[1].y),
            is_kept,
            depth_key(-middle.z) | word(1, &PointValues::layer),
            coverage(middle, {0, 0, length(end - start) * width}),
            word(1, &PointValues::first_level)};
}

}  // namespace brazier::cpu
