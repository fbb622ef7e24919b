/** The engine, with a character for each byte. scripts/build.ts puts it into the bundle. */
declare module 'brazier.wasm' {
  const binary: string;
  export default binary;
}
