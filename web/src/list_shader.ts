import { loadEngine } from './engine/engine.js';
import { Link } from './engine/link.js';
import type { ListShader, ShaderLanguage } from './generated/types.js';

/** The shader that draws every command of a draw list. WebGL 2 takes "glslEs300". */
export async function listShader(language: ShaderLanguage): Promise<ListShader> {
  return new Link(await loadEngine()).call('list_shader', language);
}
