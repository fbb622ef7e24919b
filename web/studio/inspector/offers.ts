// The changes that the inspector offers. Each is first tried on a copy of the text, and the library is its judge.
import { setField } from '../document/effect_edits.ts';
import { type Fault, faultsOf, isSamePath, startsWith } from '../document/faults.ts';
import { type Json, type JsonObject, type Path, listOf, objectOf, parseObject } from '../document/json.ts';
import { nodeAt, removeValue, setValue } from '../document/text_edits.ts';
import { converted, parametersOf } from './conversions.ts';
import { firstValues, namesFor } from './first_values.ts';
import type { Place } from './place.ts';
import { type Schema, formFor, formName, formsOf, itemSchema, labelOf, resolve } from './schema.ts';
import type { Scope } from './values.ts';

export interface Offer {
  name: string;
  hint?: string;
  /** It is what the field has now. */
  checked?: boolean;
  /** The file after it. Undefined if it cannot be made, and `hint` says why. */
  text?: string;
  /** The fields that went, since they no longer apply. */
  dropped?: string[];
}

type Outcome = Pick<Offer, 'text' | 'hint' | 'dropped'>;

/** Fields that say what kind of thing their owner is, and so which other fields it has. */
const kinds = ['type', 'on', 'look', 'then'];
const mostMends = 12;

const isSameFault = (one: Fault, other: Fault) => one.message === other.message && isSamePath(one.path, other.path);

/** What a field can name, or undefined if it is not chosen from a list. */
export function choicesOf({ path, schema }: Place, form: Schema, file: JsonObject): Json[] | undefined {
  if (form.title === 'Vector parameter') return parametersOf(objectOf(file.parameters), 'vector');
  return form.enum ?? namesFor(schema, path, file) ?? namesFor(form, path, file);
}

/** With its own. An emitter's name and its place are two forms to the schema, but one list to choose from. */
export function otherFormsOf({ schema, value, path }: Place): Schema[] {
  const forms = formsOf(schema);
  return (forms.length > 1 && path.at(-1) !== 'emitter') || !formFor(forms, value) ? forms : [];
}

/** A number is an emitter's place. */
export const choiceName = (choice: Json): string =>
  typeof choice === 'string' ? choice : `emitter ${JSON.stringify(choice)}`;

export class Offers {
  readonly #text: string;
  readonly #file: JsonObject;
  /** A text that is wrong already can still be changed, in any way that adds no fault. */
  readonly #known: Promise<Fault[]>;

  constructor(text: string) {
    this.#text = text;
    this.#file = parseObject(text) ?? {};
    this.#known = faultsOf(text);
  }

  /** The fields that an object lacks and can have. */
  async additions({ path, value }: Place<JsonObject>, form: Schema, omit: string[] = []): Promise<Offer[]> {
    const absent = Object.entries(form.properties ?? {}).filter(([key]) => !(key in value) && !omit.includes(key));
    const offers = absent.map(async ([key, schema]) => ({
      ...(await this.add(schema, [...path, key], Object.keys(form.properties ?? {}))),
      name: labelOf(key),
      hint: resolve(schema).description,
    }));
    return (await Promise.all(offers)).filter(({ text }) => text !== undefined);
  }

  /** A new field, or the next item of a list. */
  add(schema: Schema, path: Path, order?: string[]): Promise<Outcome> {
    return this.#firstOf(path, firstValues(schema, path, this.#file), order);
  }

  /** An item that is like the last of its list, if a new one would not do. */
  async append({ path, value }: Place<Json[]>, form: Schema): Promise<Outcome> {
    const next = [...path, value.length];
    return this.#firstOf(next, [...firstValues(itemSchema(form, value.length), next, this.#file), ...value.slice(-1)]);
  }

  /** The forms that a field can take, and its removal. */
  async changes(place: Place, isRemovable: boolean): Promise<Offer[]> {
    const { path, schema, value } = place;
    const forms = formsOf(schema);
    const own = formFor(forms, value);
    const offers = otherFormsOf(place).map(async (form): Promise<Offer> => {
      const name = formName(form);
      if (own && name === formName(own)) return { name, checked: true, text: this.#text };
      return {
        name,
        text: (await this.#firstOf(path, converted(value, schema, form, this.#scopeOf(path), path.at(-1)))).text,
      };
    });
    const possible = (await Promise.all(offers)).filter(({ text }) => text !== undefined);
    return isRemovable
      ? [...possible, { name: 'Remove', ...(await this.#judge(removeValue(this.#text, path))) }]
      : possible;
  }

  /** Those of a field's choices that it can have now. */
  async choices(place: Place, form: Schema): Promise<Offer[]> {
    const offers = (choicesOf(place, form, this.#file) ?? []).map(async (choice): Promise<Offer> => {
      const name = choiceName(choice);
      return choice === place.value
        ? { name, checked: true, text: this.#text }
        : { name, ...(await this.#choose(place, choice)) };
    });
    return (await Promise.all(offers)).filter(({ text }) => text !== undefined);
  }

  /** Such as a switch's other side, or a formula that has been typed. */
  put({ path }: Place, value: Json): Promise<Outcome> {
    return this.#firstOf(path, [value]);
  }

  #scopeOf([, emitter]: Path): Scope {
    const { variables, life = 1 } = objectOf(listOf(this.#file.emitters)[Number(emitter)]);
    return { parameters: objectOf(this.#file.parameters), variables: objectOf(variables), life };
  }

  async #newFaults(text: string): Promise<Fault[]> {
    const [known, faults] = await Promise.all([this.#known, faultsOf(text)]);
    return faults.filter((fault) => !known.some((each) => isSameFault(each, fault)));
  }

  async #judge(text: string): Promise<Outcome> {
    const [fault] = await this.#newFaults(text);
    return fault ? { hint: fault.message } : { text };
  }

  async #firstOf(path: Path, values: Json[], order?: string[]): Promise<Outcome> {
    let outcome: Outcome = { hint: 'there is nothing for it to name' };
    for (const value of values) {
      outcome = await this.#judge(setField(this.#text, path, value, order));
      if (outcome.text !== undefined) break;
    }
    return outcome;
  }

  /** Another kind of thing loses the fields that it lacks, and gains those that it needs. */
  async #choose({ path, owner }: Place, choice: Json): Promise<Outcome> {
    const [above, dropped] = [path.slice(0, -1), [] as string[]];
    let text = setField(this.#text, path, choice);
    for (let round = 0; round < mostMends && kinds.includes(String(path.at(-1))); round++) {
      const [fault] = await this.#newFaults(text);
      const key = fault && startsWith(fault.path, above) ? fault.path[above.length] : undefined;
      if (typeof key !== 'string' || key === path.at(-1)) break;
      const [field, schema] = [[...above, key], owner?.properties?.[key] ?? {}];
      const had = nodeAt(text, field) !== undefined;
      if (had) dropped.push(labelOf(key));
      text = had
        ? removeValue(text, field)
        : setValue(text, field, firstValues(schema, field, parseObject(text) ?? {})[0] ?? null);
    }
    return { ...(await this.#judge(text)), dropped };
  }
}
