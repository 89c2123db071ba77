import flip from "../../../../../cases/tasks/flip-example.in?raw";
import garden from "../../../../../cases/tasks/garden-example.in?raw";
import magic from "../../../../../cases/tasks/magic-example.in?raw";
import type { Task } from "../../wasm/rabatka_web";

export interface About {
  title: string;
  story: string;
  /** What the picture shows. */
  picture: string;
  /** That of the task's statement. */
  example: string;
  /** The largest n to generate, which is the task's own. */
  mostSize: number;
}

export const TASKS: Record<Task, About> = {
  garden: {
    title: "Spice garden",
    story:
      "The input is n, and then n × n costs. Choose one cell in each row and each column, at the least total. The answer lists the row for each column, from 0.",
    picture: "The costs, with the chosen cells marked",
    example: garden,
    mostSize: 35,
  },
  magic: {
    title: "Magic square",
    story:
      "The input is n, and then n × n values with 0 for a blank. Fill the blanks, so that all values differ and the rows, columns and diagonals share one sum.",
    picture: "The square, with its blanks shaded",
    example: magic,
    mostSize: 1000,
  },
  flip: {
    title: "Rectangle flips",
    story:
      "The input is n, an n × n grid of 0 and 1, m, and then m rectangles x1 y1 x2 y2. Each rectangle is inverted. x is the column and y the row, both from 1.",
    picture: "The final grid, with 1 dark and 0 light",
    example: flip,
    mostSize: 1000,
  },
};
