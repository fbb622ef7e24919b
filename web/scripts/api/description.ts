// The shape of schema/api.json: all that the public headers declare, in C++ and in C. Types are spelt as clang spells them.

export interface Named {
  /** In C++ it has its class in front, but not the namespace: "World::load". */
  name: string;
  /** Its doc comment, with a blank line between paragraphs. Units and ranges are given there. */
  doc?: string;
}

/** A field or a parameter. */
export interface Variable extends Named {
  type: string;
  /** As the header writes it. */
  default?: string;
}

export interface Struct extends Named {
  kind: 'struct';
  fields: Variable[];
}

/** A type whose insides are hidden. */
export interface Class extends Named {
  kind: 'class';
}

export interface Enum extends Named {
  kind: 'enum';
  /** A member has a `value` only if the header gives it one. */
  members: (Named & { value?: string })[];
}

export interface Alias extends Named {
  kind: 'alias';
  type: string;
}

/** A function, a method, a constructor or a destructor. */
export interface Call extends Named {
  kind: 'call';
  parameters: Variable[];
  result: string;
  nodiscard?: true;
}

/** One that is made from a C++ declaration names that in `cpp`. */
export type Declaration = (Struct | Class | Enum | Alias | Call) & { cpp?: string };

export interface Header {
  /** As a program includes it: "brazier/world.hpp". */
  path: string;
  /** The comment at its top. */
  doc?: string;
  declarations: Declaration[];
}

export interface Description {
  about: string;
  cpp: Header[];
  c: Header[];
}
