/** Some Adreno drivers give a struct's members medium precision, whatever the default, unless each asks for more. */
export function withPreciseStructs(glsl: string): string {
  return glsl.replace(/^struct \w+ \{[^}]*\}/gm, (struct) =>
    struct.replace(/^(?=(float|u?int|[iu]?vec\d|mat\dx\d) )/gm, 'highp '),
  );
}
