import type { Task } from "../../wasm/rabatka_web";

export interface About {
  title: string;
  story: string;
  /** What the picture shows. */
  picture: string;
  example: string;
  /** The largest n to generate. A longer input would make the text box slow. */
  mostSize: number;
}

export const TASKS: Record<Task, About> = {
  garden: {
    title: "Spice garden",
    story:
      "The input is n, and then n × n costs. Choose one cell in each row and each column, at the least total. The answer lists the row for each column, from 0.",
    picture: "The costs, with the chosen cells marked",
    example: "4\n5 3 2 2\n1 2 3 3\n2 1 8 7\n3 5 3 2\n",
    mostSize: 35,
  },
  magic: {
    title: "Magic square",
    story:
      "The input is n, and then n × n values with 0 for a blank. Fill the blanks, so that all values differ and the rows, columns and diagonals share one sum.",
    picture: "The square, with its blanks shaded",
    example: "4\n16 3 2 0\n0 10 11 8\n9 6 0 12\n4 0 14 1\n",
    mostSize: 100,
  },
  flip: {
    title: "Rectangle flips",
    story:
      "The input is n, an n × n grid of 0 and 1, m, and then m rectangles x1 y1 x2 y2. Each rectangle is inverted. x is the column and y the row, both from 1.",
    picture: "The final grid, with 1 dark and 0 light",
    example:
      "5\n0 0 0 0 0\n0 0 0 0 0\n0 0 0 0 0\n0 0 0 0 0\n0 0 0 0 0\n3\n1 1 3 3\n3 3 5 5\n2 2 4 4\n",
    mostSize: 100,
  },
};
