// What the C++ headers cannot say about the C API: which calls it has, and where it departs from the rules.
// A type has a C form if one of these calls can reach it.

export interface CallChoices {
  /** In place of the class's name and the method's, after "brazier_". */
  name?: string;
  /** The name of the parameter that takes the result, in place of the last word of its type. */
  result?: string;
  /** In place of the C++ comment. */
  doc?: string;
  /** Its body is in src/c/hand_written.cpp. */
  handWritten?: true;
  /** It waits for the GPU or the disk, so a browser lacks it. */
  waits?: true;
}

const methods = (type: string, names: string): Record<string, CallChoices> =>
  Object.fromEntries(names.split(' ').map((name) => [type + name, {}]));

/**
 * A name stands for its first overload. "(play)" picks the one with that parameter, "(-play)" the one without it, and
 * "()" the one with none.
 */
export const calls: Record<string, CallChoices> = {
  ...methods('', 'check_effect convert_effect check_scene kind_of list_shader load_image'),
  ...methods('make_', 'plane disc ring cylinder cone sphere lathe'),
  make_box: { handWritten: true, doc: '`faces` is empty, or has those toward +X, -X, +Y, -Y, +Z and -Z.' },
  'check_effect(source)': { name: 'check_effect_source' },
  builtin_effects: { result: 'names' },
  builtin_scenes: { result: 'names' },
  save_png: { waits: true },
  'Viewpoint::camera': {},

  ...methods('World::', 'load load_text reload unload info add_mesh remove_mesh'),
  ...methods(
    'World::',
    'move teleport set set_joints pause hide set_layers set_order set_effect set_speed seek stop fade_out stop_all inspect()',
  ),
  ...methods('World::', 'activity play_depths tuning set_frame_budget note_frame_time'),
  ...methods(
    'World::',
    'set_budget set_focus set_wind set_time_scale update draw events cues statistics replace_device',
  ),
  'World::World': { handWritten: true },
  'World::World(-device)': { name: 'world_create_without_device', handWritten: true },
  'World::backend': {},
  'World::draw_list': { handWritten: true },
  'World::load(source)': { name: 'world_load_source' },
  'World::reload(source)': { name: 'world_reload_source' },
  'World::read_particles': {},
  'World::read_particles(play)': { name: 'world_read_play_particles' },
  'World::count_particles': {},
  'World::~World': {
    handWritten: true,
    doc: "Its registries, tile floors and scenes are still yours to destroy. NULL, and a stage's world, are left alone.",
  },
  'World::play': { handWritten: true },
  'World::move(axis_scale)': { name: 'world_move_scaled' },
  'World::teleport(axis_scale)': { name: 'world_teleport_scaled' },
  'World::finished': { result: 'finished' },
  'World::inspect(play)': { name: 'world_inspect_play' },
  'World::time': { result: 'seconds' },
  'World::device_lost': { result: 'lost' },
  'World::wait': { waits: true },

  ...methods('Scenery::', 'add_material set_material remove_material'),
  ...methods('Scenery::', 'add remove(instances) set(instances) get pick pick_pixel'),
  ...methods('Scenery::', 'tween(instances) stop_tweens ended_tweens'),
  ...methods('Scenery::', 'add_light set_light move_light remove_light set_environment clear'),
  ...methods('Scenery::', 'play_clip(instances) set_clip_speed(instances) stop_clips(instances)'),
  ...methods('Scenery::', 'clip ended_clips joint attach detach'),
  'Scenery::clips': { result: 'clips' },
  'Scenery::joints': { result: 'names' },
  'Scenery::attach(play)': { name: 'scenery_attach_play' },
  'Scenery::detach(play)': { name: 'scenery_detach_play' },
  'Scenery::triangles': {},
  'Scenery::bounds': { result: 'bounds' },

  ...methods('Stage::', 'resize draw draw_inset present'),
  'Stage::Stage': { handWritten: true },
  'Stage::~Stage': { handWritten: true, doc: 'With its world.' },
  'Stage::world': { handWritten: true },
  'Stage::adapter': { result: 'adapter' },
  'Stage::capture': { waits: true },

  ...methods('GlPresenter::', 'GlPresenter ~GlPresenter draw draw_behind draw_rest draw_commands forget_context'),
  'GlPresenter::prepare': { handWritten: true },

  ...methods('Registry::', 'Registry ~Registry define_preset map_resource add move remove clear handle inspect'),
  'Registry::find': { handWritten: true, doc: 'BRAZIER_NOTHING for an unknown id.' },

  ...methods('Scene::', 'Scene ~Scene update info instances'),
  'Scene::restart': { doc: 'Puts everything back as it began. Its instances go stale, and its floors are destroyed.' },
  'Scene::floor': {
    handWritten: true,
    doc: 'The first with this name, or BRAZIER_NOTHING. It lasts until a restart, and is not yours to destroy.',
  },

  ...methods('TileFloor::', 'TileFloor ~TileFloor doom drop restore restore_all state'),
  'TileFloor::quake': { result: 'tiles' },
  'TileFloor::count': { result: 'tiles' },
  'TileFloor::tile_at': { result: 'tile' },
  'TileFloor::position': { result: 'position' },
};

/** Those that only the hand-written headers use. */
export const otherTypes = ['ModelOptions', 'MotionInput', 'SurfaceHit', 'std::span<Quat>', 'std::span<std::uint64_t>'];

/** Structs whose arrays cross with no copy, beside those that have only floats. They have one layout in C and C++. */
export const sameBits = ['DrawRecord', 'ListInstance'];

/** Structs of callbacks, which C declares by hand and takes by pointer: their C forms, and the parts that have them. */
export const callbacks: Record<string, { spelling: string; parts: string[] }> = {
  Host: { spelling: 'const BrazierHost*', parts: [] },
  CpuOptions: { spelling: 'const BrazierCpuOptions*', parts: ['cpu_options'] },
};

/** After "Brazier". Any other nested type has its class's name and then its own. */
export const typeNames: Record<string, string> = {
  'NativeWindow::System': 'WindowSystem',
  'Registry::Outcome': 'Outcome',
};

/** Lists of any other type are its name in the plural. */
export const listNames: Record<string, string> = {
  uint8_t: 'BrazierBytes',
  uint32_t: 'BrazierIndices',
  uint64_t: 'BrazierIds',
  'const char*': 'BrazierTexts',
  BrazierListBatch: 'BrazierListBatches',
  BrazierTexturePatch: 'BrazierTexturePatches',
};

/** The parts of brazier/c/ that the npm package leaves out. */
export const isNativeOnly = (path: string): boolean => /\/(gl|tools)\.h$/.test(path);

/** C has no object of these classes. Their calls take that of another. */
export const owners: Record<string, string> = { Scenery: 'World' };

/** Results whose arrays the caller must free, and the C++ type whose C form they take. */
export const ownedResults: Record<string, string> = { Geometry: 'MeshData', Image: 'Image' };

/** Structs that get a brazier_default_* function. */
export const withDefaults = (
  'ClipOptions DrawOptions Environment Finish FrameBudget GlOptions GlView InstanceData JointOffset LightData ListView MaterialData MeshOptions ModelOptions PickOptions Placement ' +
  'PlayOptions Quake RegistryEvent SceneOptions StageOptions Stone TileFloorOptions Tuning TweenData View Viewpoint WorldOptions'
).split(' ');

/** A NULL pointer to one of these is refused. For any other struct it means the defaults. */
export const neverNull = [
  'Camera',
  'EffectSource',
  'GlView',
  'Image',
  'ListView',
  'MeshData',
  'Ray',
  'RegistryEvent',
  'View',
  'Viewport',
];
