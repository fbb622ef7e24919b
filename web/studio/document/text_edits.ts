// Changes to a JSON text that leave the rest of it, comments and layout too, as the user wrote it.
import { type Node, applyEdits, findNodeAtLocation, parseTree, createScanner, getNodeValue } from 'jsonc-parser';
import { type Json, type Path, isObject } from './json.ts';

const widestLine = 100;

function onOneLine(value: Json): string {
  if (Array.isArray(value)) return `[${value.map(onOneLine).join(', ')}]`;
  if (!isObject(value)) return JSON.stringify(value);
  const fields = Object.entries(value).map(([key, field]) => `${JSON.stringify(key)}: ${onOneLine(field ?? null)}`);
  return fields.length > 0 ? `{ ${fields.join(', ')} }` : '{}';
}

/** On one line if it fits, as the built-in files are written. */
function laidOut(value: Json, indent: string): string {
  const line = onOneLine(value);
  if (indent.length + line.length <= widestLine || !isObject(value)) return line;
  const inner = `${indent}  `;
  const fields = Object.entries(value).map(
    ([key, field]) => `${inner}${JSON.stringify(key)}: ${laidOut(field ?? null, inner)}`,
  );
  return `{\n${fields.join(',\n')}\n${indent}}`;
}

export function nodeAt(text: string, path: Path): Node | undefined {
  const tree = parseTree(text, [], { allowTrailingComma: true });
  return tree && findNodeAtLocation(tree, path);
}

const endOf = (node: Node): number => node.offset + node.length;
const lineStart = (text: string, offset: number): number => text.lastIndexOf('\n', offset - 1) + 1;
const indentAt = (text: string, offset: number): string =>
  /^[ \t]*/.exec(text.slice(lineStart(text, offset), offset))?.[0] ?? '';
const beginsLine = (text: string, offset: number): boolean => text.slice(lineStart(text, offset), offset).trim() === '';
const splice = (text: string, from: number, to: number, content = ''): string =>
  text.slice(0, from) + content + text.slice(to);

/** Where the comma after a child is, if it has one. */
function commaAfter(text: string, child: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(child));
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}

/** Puts a child after `previous`, on a line of its own if that has one. */
function insertChild(
  text: string,
  container: Node,
  previous: Node | undefined,
  write: (indent: string) => string,
): string {
  if (!previous) {
    const padding = container.type === 'object' ? ' ' : '';
    const [from, to] = [container.offset + 1, endOf(container) - 1];
    const isBlank = text.slice(from, to).trim() === '';
    return splice(text, from, isBlank ? to : from, padding + write(indentAt(text, container.offset)) + padding);
  }
  const indent = indentAt(text, previous.offset);
  if (!beginsLine(text, previous.offset)) return splice(text, endOf(previous), endOf(previous), `, ${write(indent)}`);
  // A comment at the end of the previous line stays there.
  const comma = commaAfter(text, previous);
  const after = comma === undefined ? endOf(previous) : comma + 1;
  const at = after + (/^[ \t]*\/\/.*/.exec(text.slice(after))?.[0].length ?? 0);
  const added = splice(text, at, at, `\n${indent}${write(indent)}${comma === undefined ? '' : ','}`);
  return comma === undefined ? splice(added, after, after, ',') : added;
}

/** Changes only the items that differ, so that the comments between a curve's keys stay. */
function setItems(text: string, path: Path, node: Node, items: Json[]): string {
  const children = node.children ?? [];
  const differs = (child: Node, place: number) => JSON.stringify(getNodeValue(child)) !== JSON.stringify(items[place]);
  const first = children.some(differs) ? children.findIndex(differs) : children.length;
  if (items.length < children.length) return setValue(removeValue(text, [...path, first]), path, items);
  if (items.length > children.length) {
    const place = Math.max(first, 1);
    return setValue(
      insertChild(text, node, children[place - 1], (indent) => laidOut(items[place] ?? null, indent)),
      path,
      items,
    );
  }
  return children.reduce(
    (changed, child, place) =>
      differs(child, place) ? setValue(changed, [...path, place], items[place] ?? null) : changed,
    text,
  );
}

/**
 * Makes the objects on the way to it. The number past a list's end appends.
 * A new field goes after the last of those that come before it in `order`, or else at the end.
 */
export function setValue(text: string, path: Path, value: Json, order: string[] = []): string {
  const node = nodeAt(text, path);
  const count = node?.type === 'array' ? (node.children?.length ?? 0) : 0;
  if (node && count > 0 && Array.isArray(value) && Math.abs(value.length - count) <= 1)
    return setItems(text, path, node, value);
  if (node) return splice(text, node.offset, endOf(node), laidOut(value, indentAt(text, node.offset)));
  const [key, above] = [path.at(-1), path.slice(0, -1)];
  if (key === undefined) return text;
  const container = nodeAt(text, above);
  const isField = typeof key === 'string';
  if (container?.type !== (isField ? 'object' : 'array'))
    return setValue(text, above, isField ? { [key]: value } : [value]);
  const label = isField ? `${JSON.stringify(key)}: ` : '';
  const earlier = order.slice(0, Math.max(order.indexOf(String(key)), 0));
  const { children = [] } = container;
  const previous = children.findLast((field) => earlier.includes(field.children?.[0]?.value as string));
  return insertChild(text, container, previous ?? children.at(-1), (indent) => label + laidOut(value, indent));
}

export function removeValue(text: string, path: Path): string {
  const node = nodeAt(text, path);
  const child = node?.parent?.type === 'property' ? node.parent : node;
  const container = child?.parent;
  if (!child || !container) return text;
  const previous = container.children?.findLast(({ offset }) => offset < child.offset);
  const ownComma = commaAfter(text, child);
  const comma = ownComma ?? (previous && commaAfter(text, previous));
  const start = lineStart(text, child.offset);
  const isAlone = beginsLine(text, child.offset) && /^\s*,?[ \t]*\n/.test(text.slice(endOf(child)));
  const spaceBefore = /[ \t]*$/.exec(text.slice(start, child.offset))?.[0].length ?? 0;
  const from = isAlone ? start - 1 : child.offset - (beginsLine(text, child.offset) ? 0 : spaceBefore);
  const edits = [{ offset: from, length: endOf(child) - from, content: '' }];
  // The first of a list such as [1, 2] takes the space after its comma along.
  const spaceAfter = from === child.offset && ownComma !== undefined && text[ownComma + 1] === ' ' ? 1 : 0;
  if (comma !== undefined) edits.push({ offset: comma, length: 1 + spaceAfter, content: '' });
  return applyEdits(text, edits);
}

/** Puts a copy of a list's item, with the comments inside it, after it. */
export function copyItem(text: string, path: Path): string {
  const node = nodeAt(text, path);
  return node?.parent ? insertChild(text, node.parent, node, () => text.slice(node.offset, endOf(node))) : text;
}

export function swapValues(text: string, first: Path, second: Path): string {
  const [a, b] = [nodeAt(text, first), nodeAt(text, second)];
  if (!a || !b) return text;
  const put = (place: Node, source: Node) => ({ ...place, content: text.slice(source.offset, endOf(source)) });
  return applyEdits(text, [put(a, b), put(b, a)]);
}
