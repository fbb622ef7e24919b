#!/usr/bin/env bash
# The brazier command, as a user runs it. Usage: cli_test.sh BUILD_DIR CASE
# shellcheck source=tests/support/support.sh
source "$(dirname "$0")/../support/support.sh"
PATH="$build/bin:$PATH"

effect() { echo '{"format": "brazier-effect", "version": 1, "emitters": [{"emit": {"count": '"$1"'}}]}'; }

test_render_writes_a_picture_a_sheet_and_an_animation() {
  brazier render fire -o one.png --size 96x64
  brazier render fire -o other.png --size 96x64 --seed 1
  brazier render dust -o sheet.png --size 100x65 --sheet 3x2
  brazier render dust -o moving.webp --size 48x32 --duration 0.5 --fps 10
  expect test "$(png_size one.png) $(png_size sheet.png)" = "96x64 100x65"
  status_is 1 cmp one.png other.png
  expect test "$(grep -ao ANMF moving.webp | wc -l)" = 5
}

test_dump_is_the_same_by_any_road() {
  brazier dump "$root/tests/data/everything.json" --time 1.7 --copies 3 --spread 2 >sought
  brazier dump "$root/tests/data/everything.json" --time 1.7 --copies 3 --spread 2 --step 0.013 --clock 864000 >stepped
  expect cmp sought stepped
  brazier dump torch --velocity 10,0,0 --time 2 --set color=#00ff00 >moved
  expect test "$(grep -cE '^\{"emitter":0,"position":\[(19|20)\..*"size":\[.*"color":\[0,1,0,.*"age":.*"life":' moved)" = 6
}

test_statistics_have_a_line_for_each_frame() {
  brazier render fire -o x.png --size 64x64 --copies 10 --spread 3 --time 0.25 --step 0.1 --budget 270 --stats stats
  expect test "$(grep -c '"particles":270,"dropped":10,.*"draw_calls":[01],.*"pipelines_created":0,"gpu_resources_created":0,' stats)" = 3
  expect grep -q '^{"time":0.25,' stats
  brazier dump torch --size 64x64 --stats /dev/stdout >>stats
  expect test "$(wc -l <stats)" = $((3 + 6 + 1))
}

test_the_cpu_back_end_dumps_with_no_driver() {
  brazier dump fire --copies 3 --size 64x64 --stats stats >on_gpu
  expect grep -q '"backend":"webgpu"' stats
  export VK_DRIVER_FILES=/none
  status_is 0 brazier dump fire --copies 3 --backend cpu --threads 2
  expect test ! -s messages
  expect test "$(grep -o '"id":.*' output)" = "$(grep -o '"id":.*' on_gpu)"
  mv output on_cpu
  status_is 0 brazier dump fire --copies 3 --stats stats
  expect grep -q 'using the CPU back end' messages
  expect cmp output on_cpu
  expect grep -q '"particles":84,.*"draw_calls":[1-9],.*"backend":"cpu"' stats
  status_is 0 brazier dump arena --backend cpu --stats stats
  expect grep -qE '"instances":836,"instances_drawn":[1-8][0-9]{2},"lights":28,' stats
  status_is 3 brazier dump fire --backend webgpu
  status_is 2 brazier dump fire --backend metal
  status_is 2 brazier dump fire --threads 0
}

test_the_cpu_back_end_renders() {
  brazier render fire -o x.png --size 64x64 --backend cpu --stats stats
  expect grep -q '"particles":28,.*"draw_calls":[1-9],.*"backend":"cpu"' stats
  brazier render fire -o empty.png --size 64x64 --backend cpu --copies 0
  status_is 1 cmp x.png empty.png
}

test_bench_times_the_cpu_back_end_with_no_driver() {
  export VK_DRIVER_FILES=/none
  brazier bench fires start --backend cpu --json --count 9 --frames 3 >lines
  expect grep -q '"case":"fires",.*"backend":"cpu",.*"particles":252,"records":2[0-9][0-9],' lines
  expect grep -q '"case":"start",.*"backend":"cpu"' lines
  brazier bench fires --backend cpu --json --count 9 --frames 3 --away --scalar >lines
  expect grep -q '"particles":252,"records":0,' lines
  effect 7 >fx.json
  brazier bench copies --input fx.json --json --count 3 >lines
  expect grep -q '"case":"copies",.*"particles":21,"records":21,"dropped":0,.*"camera":' lines
  status_is 2 brazier bench copies
}

test_check_and_list_need_no_gpu() {
  export VK_DRIVER_FILES=/none
  status_is 0 brazier check water-fly
  expect grep -q 'emitter 0 "splashes": analytic' output
  expect grep -q 'peak 12 particles in the group "splash"; bounds (' output
  status_is 1 brazier check missing.json torch
  expect grep -q 'peak 6' output
  expect test "$(brazier list | wc -l)" = "$(find "$root/library" -name '*.json' | wc -l)"
  expect grep -q whirl <<<"$(brazier check portal)"
}

test_a_file_may_name_only_what_is_in_the_asset_folder() {
  mkdir fx art
  cp "$root/tests/kept/checks.png" art
  echo '{"format": "brazier-effect", "version": 1, "emitters": [{"sprite": {"texture": "../art/checks.png"}}]}' >fx/plain
  status_is 1 brazier check fx/plain
  expect grep -q 'outside the asset folder' messages
  status_is 0 brazier check fx/plain --assets .
  cd fx
  status_is 0 brazier render plain --assets .. -o x.png --size 8x8
}

test_a_failure_has_its_status_and_leaves_files_alone() {
  echo precious >x.png
  effect '"many"' >bad.json
  status_is 1 brazier render bad.json -o x.png --stats stats
  expect grep -q 'bad.json:1:.*emitters\[0\].emit.count' messages
  status_is 1 brazier render fire -o x.png --stats no/stats
  status_is 1 brazier render fire -o x.png --set warmth=1
  for bad in '--time nan' '--time -1' '--size 0x5' '--camera 1,2' '--raster fast' '--step 0' '--copies 1.5' '--nonsense'; do
    read -ra words <<<"$bad"
    status_is 2 brazier render fire -o x.png "${words[@]}"
  done
  status_is 2 brazier render fire -o x.gif
  status_is 2 brazier
  status_is 3 env VK_DRIVER_FILES=/none brazier render fire -o x.png
  expect test "$(echo *) $(<x.png)" = "bad.json messages output x.png precious"
}

test_bench_reports_its_work() {
  brazier bench fountain fires --json --count 100 --frames 3 --size 64x64 >lines
  expect grep -q '"case":"fountain","adapter":".*"frame_ms":.*"cpu_ms":.*"upload_bytes":.*"gpu_bytes":.*"particles":100,' lines
  expect grep -q '"case":"fires".*"particles":2800,' lines
  brazier bench zoo churn start --json --count 3 --frames 3 --size 64x64 >lines
  expect grep -q '"case":"zoo".*"plays":30,.*"pass_ms":{".*"draw_calls":[01],' lines
  expect grep -q '"case":"churn".*"start_us":' lines
  expect grep -q '"case":"start".*"all_built_ms":.*"pipelines_created":0,' lines
  brazier bench floor lights --json --count 30 --frames 3 --size 64x64 >lines
  expect grep -q '"case":"floor".*"instances":900,.*"pick_us":' lines
  expect grep -q '"case":"lights".*"instances":851,.*"lights":30,"full_clusters":0' lines
}

test_scenes_and_models_render_check_and_report() {
  brazier render arena -o arena.png --size 96x64 --stats stats
  brazier render arena -o all.png --size 96x64 --no-cull
  expect cmp arena.png all.png
  expect grep -qE '"instances":836,"instances_drawn":[1-8][0-9]{2},"lights":28,"full_clusters":0,"draw_calls":8,' stats
  brazier render floor -o sought.png --size 96x64 --time 6.4 --samples 1
  brazier render floor -o stepped.png --size 96x64 --time 6.4 --samples 1 --step 0.07 --clock 864000
  expect cmp sought.png stepped.png
  brazier render "$root/tests/data/scenes/models/wedge.gltf" -o model.png --size 32x32 --minimap
  expect test "$(brazier dump arena | wc -l)" = $((28 * 28))
  status_is 0 brazier check floor "$root/tests/data/scenes/models/wedge.gltf"
  expect grep -q 'floor: instances 10000' output
  status_is 2 brazier render arena -o x.png --camera far
  expect grep -q 'has main, near, minimap' messages
}

test_a_model_plays_the_clip_that_is_named() {
  local puppet="$root/tests/data/scenes/models/puppet.gltf"
  for time in 0.5 1.5 2.5; do brazier render "$puppet" -o "$time.png" --size 48x48 --samples 1 --no-shadows --clip wave --time "$time"; done
  expect cmp 0.5.png 2.5.png
  status_is 1 cmp 0.5.png 1.5.png
  status_is 0 brazier check "$puppet"
  expect grep -q 'clip "wave" lasts 2 s' output
  status_is 1 brazier render "$puppet" -o x.png --clip wav
  expect grep -q 'did you mean "wave"' messages
  status_is 2 brazier render fire -o x.png --clip wave
  brazier bench crowd --json --count 9 --frames 3 --size 64x64 >lines
  expect grep -q '"case":"crowd".*"instances":9,' lines
}

test_the_readme_program_runs_and_is_the_one_shown() {
  hello_fire
  expect test "$(png_size fire.png)" = 640x360
  expect test "$(awk '/^```$/ && shown { exit } shown; /^```cpp$/ { shown = 1 }' "$root/README.md")" = "$(<"$root/examples/hello_fire.cpp")"
}

test_the_c_program_with_no_device_lists_a_fire() {
  VK_DRIVER_FILES=/none no_device >output
  expect grep -q '^2[0-9] records in [1-9] commands' output
}

test_the_first_effect_is_played() {
  ln -s "$root/examples" examples
  sparkler
  expect test "$(png_size sparkler.png)" = 640x360
}

test_the_viewer_prints_the_id_under_a_click_and_toggles_the_minimap() {
  start_display
  scene() {
    echo '{"format": "brazier-scene", "version": 1, "meshes": {"m": {"type": "box"}}, "objects": [{"mesh": "m", "id": '"$1"'}]}'
  }
  scene 41 >scene.json
  brazier view scene.json --size 200x150 >clicks &
  local viewer=$! window
  eventually xdotool search --name '1 instances, 1 drawn'
  window=$(xdotool search --name Brazier)
  xdotool mousemove --window "$window" 100 75 windowfocus --sync "$window" click 1
  eventually grep -q '^{"id":41,"point":' clicks
  xdotool mousemove --window "$window" 172 28 click 1
  eventually grep -q '^{"id":null}' clicks
  scene 42 >scene.json
  xdotool key m
  eventually xdotool search --name '1 instances, 2 drawn'
  # shellcheck disable=SC2329 # `eventually` calls it.
  click_shows() { xdotool click 1 && grep -q "$1" clicks; }
  eventually click_shows '^{"id":42,'
  xdotool key Escape
  expect wait "$viewer"
}

test_a_converted_file_dumps_as_its_source() {
  for source in "$root"/tests/data/quarks/*.json; do
    brazier convert "$source" -o converted.json
    brazier dump "$source" --time 0.6 --backend cpu >before
    brazier dump converted.json --time 0.6 --backend cpu >after
    expect test -s before
    expect cmp before after
  done
  status_is 1 brazier convert fire -o fire.json
  expect test ! -e fire.json
}

test_an_effect_can_name_wgsl_functions() {
  brazier dump "$root/examples/flock.json" --wgsl "$root/examples/flock.wgsl" >particles
  expect test "$(wc -l <particles)" = 300
  status_is 1 brazier dump "$root/examples/flock.json"
  expect grep -q 'no function "bubble"' messages
}

test_the_viewer_plays_pauses_scrubs_reloads_and_quits() {
  start_display
  effect 7 >fx.json
  brazier view fx.json --size 200x150 &
  local viewer=$! window
  eventually xdotool search --name '7 particles, 1 draws'
  window=$(xdotool search --name Brazier)

  xdotool mousemove --window "$window" 50 50 windowfocus --sync "$window" key space r Right Right Right
  eventually xdotool search --name ' 0.10 s, paused'
  xdotool mousedown 1 mousemove_relative 30 10 mouseup 1 click 4 windowsize "$window" 320 200
  echo '{' >fx.json
  eventually xdotool search --name 'has an error.* 7 particles'
  effect 9 >fx.json
  eventually xdotool search --name 'fx . 0.10 s, paused . 9 particles'
  xdotool key Escape
  expect wait "$viewer"
}

"test_$2"
