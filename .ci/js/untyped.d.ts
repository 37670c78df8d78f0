// What the report's scripts without types offer to those with them.

// page.js
declare function all<Found extends Element = HTMLElement>(selector: string, root?: ParentNode): Found[];
declare function add<Tag extends keyof HTMLElementTagNameMap>(
  parent: Element,
  tag: Tag,
  properties?: Record<string, unknown>,
): HTMLElementTagNameMap[Tag];
declare function isShown(element: Element): boolean;
declare function say(element: HTMLElement, words: string): void;

// view.js
type Choices = Record<string, string | number | string[] | null>;
declare const watchers: (() => void)[];
declare function chosen(key: string): string | null;
declare function chosenList(key: string): string[];
declare function isSlides(): boolean;
declare function place(): HTMLElement | null;
declare function changeView(choices: Choices, how?: { undoable?: boolean; at?: Element | null }): void;

// course.js
declare function addSwitch(parent: Element, name: string, key: string, choices: string[], first: string): () => string;

// contents.js
declare const bar: HTMLElement;
declare const menu: HTMLElement;
declare const folds: HTMLDetailsElement[];
declare function placeOnScreen(): HTMLElement;

// slides.js
declare function advance(by: number): void;
declare function toggleSlides(): void;
declare function onSlideKey(event: KeyboardEvent): void;
