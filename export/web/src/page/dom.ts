/** Finding and making elements. Text only ever goes in as text. */

export const element = <Kind extends HTMLElement = HTMLInputElement>(id: string) => document.getElementById(id) as Kind;
export const context = (id: string) => element<HTMLCanvasElement>(id).getContext("2d") as CanvasRenderingContext2D;

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: NoInfer<Partial<HTMLElementTagNameMap[Tag]>>,
  ...children: (Node | string)[]
): HTMLElement {
  const made: HTMLElement = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

export function say(text: string, isProblem = false): void {
  element("status").textContent = text;
  element("status").classList.toggle("problem", isProblem);
}
