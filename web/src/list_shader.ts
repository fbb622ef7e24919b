import { refuse } from './core/errors.js';
import type { ListShader, ShaderLanguage } from './generated/types.js';

/** The shader that draws every command of a draw list. WebGL 2 takes "glslEs300". Its text is downloaded on first need. */
export async function listShader(language: Exclude<ShaderLanguage, 'glsl330'>): Promise<ListShader> {
  if (!['wgsl', 'glslEs300'].includes(language)) refuse('the language', '"wgsl" or "glslEs300"', language);
  const { shaders } = await import('./generated/list_shaders.js');
  return { ...shaders[language] };
}
