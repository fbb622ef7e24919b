/**
 * An init script that puts off compiling each compute pipeline until a pass sets it. A software GPU takes 30 seconds
 * over all of a world's, on each new device, and most tests dispatch only a few of them. What runs is still the real
 * pipeline. One test in page/stage.js compiles them all, and kept.test.js goes without this.
 */
export function compileOnFirstUse() {
  if (!globalThis.GPUDevice) return;
  const { setPipeline } = GPUComputePassEncoder.prototype;
  // A device gives a pipeline again at no cost, for as long as one like it is alive.
  const alive = [];

  GPUDevice.prototype.createComputePipelineAsync = async function (descriptor) {
    let pipeline;
    return {
      compiled: () => {
        if (!pipeline) alive.push((pipeline = this.createComputePipeline(descriptor)));
        return pipeline;
      },
    };
  };
  GPUComputePassEncoder.prototype.setPipeline = function (pipeline) {
    setPipeline.call(this, pipeline.compiled?.() ?? pipeline);
  };
}
