import activities from "../../../../../examples/activities.csv?raw";
import camp from "../../../../../examples/camp.csv?raw";
import deliveries from "../../../../../examples/deliveries.csv?raw";
import electives from "../../../../../examples/electives.csv?raw";
import responses from "../../../../../examples/responses.csv?raw";
import shifts from "../../../../../examples/shifts.csv?raw";
import { sourceOf } from "../common/files";
import type { Work } from "./work";

export const EXAMPLES: { title: string; story: string; work: Work }[] = [
  {
    title: "Electives",
    story: "Pupils rank three choices in a form, and each class has its limits.",
    work: {
      file: sourceOf("responses.csv", responses),
      limits: sourceOf("electives.csv", electives),
      options: { repeats: ["last"] },
      rules: {},
    },
  },
  {
    title: "A camp",
    story: "Campers take an activity in each half of the day, and friends stay together.",
    work: {
      file: sourceOf("camp.csv", camp),
      limits: sourceOf("activities.csv", activities),
      options: { periods: ["Morning,Afternoon"] },
      rules: { togetherBy: ["Friends"], optional: ["true"] },
    },
  },
  {
    title: "A rota",
    story: "Volunteers rank Saturday’s posts, and leave out those they cannot take.",
    work: { file: sourceOf("shifts.csv", shifts), options: {}, rules: {} },
  },
  {
    title: "A cost grid",
    story: "Six vehicles and six deliveries, with a price for every pair.",
    work: { file: sourceOf("deliveries.csv", deliveries), options: { minimize: true }, rules: {} },
  },
];
