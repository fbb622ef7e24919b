// What naga writes for valid WGSL, and Direct3D's or Metal's compiler refuses. Each function returns the lines at fault.

/** FXC cannot store to a vector, a matrix or a struct's array by an index that is known only at run time. */
export function storesByIndex(hlsl) {
  const declaration = /\b([A-Za-z]\w*) (\w+)((?:\[\d+\])*)(?=[;,)]| [=:])/g;
  const typesIn = (text) =>
    new Map(
      [...text.matchAll(declaration)].map(([, base, name, sizes]) => [
        name,
        { base, ranks: sizes.split('[').length - 1 },
      ]),
    );
  const structs = new Map(
    [...hlsl.matchAll(/^struct (\w+) \{([^}]*)\}/gm)].map(([, name, body]) => [name, typesIn(body)]),
  );
  // naga gives every variable of a module a name of its own.
  const variables = typesIn(hlsl.replace(/^struct \w+ \{[^}]*\}|\breturn .*/gm, ''));
  const isShared = (name) => new RegExp(`^groupshared \\w+ ${name}\\b`, 'm').test(hlsl);

  return hlsl.split('\n').filter((line) => {
    const [, name, path] = /^ *(\w+)([.[].*?) = /.exec(line) ?? [];
    let { base, ranks } = variables.get(name) ?? {};
    let isMember = false;
    for (const [, member, index] of base ? path.matchAll(/\.(\w+)|\[((?:[^[\]]|\[[^\]]*\])*)\]/g) : []) {
      if (member) {
        ({ base, ranks } = structs.get(base)?.get(member) ?? { ranks: 0 });
        isMember = true;
      } else if (!/^\d+u?$/.test(index) && (ranks <= 0 || (isMember && !isShared(name)))) {
        return true;
      } else {
        ranks--;
      }
    }
    return false;
  });
}

/** `Alias()` beside `vec2u()` makes naga define one helper twice. */
export function repeatedFunctions(hlsl) {
  const heads = hlsl.match(/^\w+ \w+\(\) \{$/gm) ?? [];
  return heads.filter((head, at) => heads.indexOf(head) !== at);
}

/**
 * A vec3 with a scalar after it is packed into 12 bytes, and `as_type` wants 16. Signed arithmetic casts too. Where this
 * release of naga has unpacked it by itself, wgpu 27's does not.
 */
export function castsOfPackedVectors(msl) {
  const packed = [...msl.matchAll(/packed_\w+3 (\w+);/g)].map(([, name]) => name);
  const member = String.raw`(?:[\w.]|\[.*?\])+\.(?:${packed.join('|')})`;
  const cast = new RegExp(String.raw`as_type<metal::\w+3>\((${member}|metal::\w+3\(${member}\))\)`);
  return msl.split('\n').filter((line) => cast.test(line));
}
