/** The engine, as scripts/spelling.ts spells it. scripts/build.ts puts it into the bundle. */
declare module 'brazier.wasm' {
  const binary: string;
  export default binary;
}
