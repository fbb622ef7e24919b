/** The engine, compressed with Zstandard and in base64. scripts/build.ts puts it into the bundle. */
declare module 'brazier.wasm' {
  const binary: string;
  export default binary;
}
