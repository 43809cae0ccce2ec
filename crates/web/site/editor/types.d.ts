// The JSON that the editor's program gives. The Rust types of the same names say what it means.

export type Target = "level" | "tuning" | "brush" | { item: [table: string, index: number] };

export type Field = { key: string; label: string; value: string | number | boolean | null } & (
  | { control: "text" | "number" | "flag" }
  | { control: "choice"; options: string[] }
  | { control: "slider"; range: [min: number, max: number, step: number] }
);

export interface Panel {
  name: string;
  size: [columns: number, rows: number];
  can_undo: boolean;
  can_redo: boolean;
  tool: string;
  hint: string;
  cursor: string;
  brush: string;
  brush_kind: string;
  jump: string;
  abilities: string[];
  brush_fields: Field[];
  level_fields: Field[];
  tuning_fields: Field[];
  items: { target: { item: [string, number] }; title: string; fields: Field[] }[];
}

export interface Said {
  code: string;
  severity: string;
  message: string;
  help: string | null;
  cell: [column: number, row: number] | null;
  watch: { replay: string } | "approach" | "idle" | null;
}

export interface Answer {
  verdict: string;
  sentence: string;
  tone: string;
  findings: Said[];
  assumes: string[];
  guessed: [column: number, row: number][];
  run: string | null;
  can_repair: boolean;
  evidence: unknown;
  report: unknown;
}

export interface Guess {
  legend: string;
  table: string;
  name: string;
  reading: string;
  why: string;
}

export type News =
  | { news: "reading"; path: string }
  | { news: "outline"; guesses: Guess[]; legends: [path: string, text: string][] }
  | { news: "level"; name: string; map: { Ok: string } | { Err: string } }
  | ({ news: "answer" } & Answer)
  | { news: "refused"; name: string; why: string };

export type Files = Map<string, Uint8Array>;

export type Job =
  | { job: "check"; text: string; limits: string; quick: boolean }
  | { job: "repair"; text: string; limits: string }
  | { job: "approach"; text: string; cell: [number, number]; evidence: string }
  | { job: "survey"; files: Files; limits: string; first: number; tooLarge: string[] };

/** A Worker's last message about a job. A survey's news come before it, as texts. */
export type Ending = { result: string } | { refusal: string } | { crash: string };

/** A level or a project, as it is stored. `revision` changes with each save. */
export type Work = { id: string; name: string; saved: number; revision: string } & (
  | { kind: "level"; text: string; source?: string }
  | { kind: "project"; files: Files }
);
