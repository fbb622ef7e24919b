import { refuse } from './core/errors.js';
import { loadEngine } from './engine/engine.js';
import { Link } from './engine/link.js';
import type { ListShader, ShaderLanguage } from './generated/types.js';

/** The shader that draws every command of a draw list. WebGL 2 takes "glslEs300". */
export async function listShader(language: Exclude<ShaderLanguage, 'glsl330'>): Promise<ListShader> {
  // No browser has desktop OpenGL, so its text is left out of the download.
  if (!['wgsl', 'glslEs300'].includes(language)) refuse('the language', '"wgsl" or "glslEs300"', language);
  return new Link(await loadEngine()).call('list_shader', language);
}
