// What a result's status and limit mean, said from its own data.
import type { ModelData, Result } from "./data";
import { type Child, el } from "./dom";
import { counted, digitsFor, listed, massRange, upTo, whole } from "./format";
import type { PartRow } from "./parts";

const repairs = ["duplicate_faces", "flipped_faces", "inside_out", "holes", "sheets", "overlap"];

export const has = (result: Result, code: string) =>
  result.findings.some((finding) => finding.code === code);

/** Those that take a part in the error limit, the largest first. */
const weightyFindings = ({ findings, relative_error }: Result) =>
  findings
    .filter(({ effect }) => effect !== null && effect > 0.02 * (relative_error ?? 0))
    .sort((a, b) => (b.effect ?? 0) - (a.effect ?? 0));

function ofAssembly({ result, unlisted }: ModelData, leaves: PartRow[]): string {
  const sum =
    unlisted.parts > 0 ? "The sum of its parts" : `The sum of ${counted(leaves.length, "part")}`;
  const surfaces =
    result.true_surfaces && !has(result, "open_solid") ? ", on their true surfaces" : "";
  const tally = ["estimated", "repaired"].flatMap((status) => {
    const count = leaves.filter(({ part }) => part.status === status).length;
    return count > 0 && unlisted.parts === 0 ? [`${whole(count)} ${status}`] : [];
  });
  return `${sum}${surfaces}${tally.length > 0 ? `: ${listed(tally)}` : ""}. Where parts overlap, each counts.`;
}

export function statusSentence(data: ModelData, leaves: PartRow[]): string {
  const { result, makeup } = data;
  if (!makeup) return ofAssembly(data, leaves);
  if (result.status === "estimated") {
    const codes = [...new Set(weightyFindings(result).map(({ code }) => code))];
    const causes = [
      codes.length > 0 && `the doubt of ${listed(codes)}`,
      makeup.wall !== null && !has(result, "wall_fills_part") && "the sampling of the wall",
      makeup.density_field && "the integration of the density field",
    ].filter((cause) => cause !== false);
    return causes.length > 0
      ? `An estimate. Its error limit includes ${causes.join(", and ")}.`
      : "An estimate, with its error limit.";
  }
  if (result.status === "repaired") {
    const done = repairs.filter((code) => has(result, code));
    return `It needed a repair with one possible outcome${done.length > 0 ? ` (${done.join(", ")})` : ""}, and the result is of that.`;
  }
  if (result.true_surfaces)
    return "Integrated on the file's true surfaces. The triangles are only for the picture and the cross-check.";
  if (makeup.shell !== null)
    return "The mass lies in the faces themselves, which need enclose nothing.";
  return result.overlap_test === "exact"
    ? "A sound solid as given."
    : "A sound solid as given, as far as rays could tell.";
}

export function limitBasis(result: Result): string {
  if (result.cross_check?.agrees === false) return "but the cross-check disagrees";
  if (result.status === "estimated" || result.true_surfaces) return "a 99% estimate";
  return result.overlap_test === "exact" ? "proved" : "if the rays missed no overlap";
}

/** For each finding that takes a part in the limit, and for sampling. */
function remedies({ result, makeup }: ModelData, leaves: PartRow[]): string[] {
  const option = (name: string) =>
    makeup || result.true_surfaces ? `--${name}` : `the key "${name}"`;
  const byCode: Record<string, string> = {
    holes: `Close the holes and cracks in the model. If it is a thin open part, give its thickness with ${option("shell")}.`,
    sheets: `Delete the loose sheets, or weigh the surface itself with ${option("shell")}.`,
    inward_faces:
      "Close the surfaces that face inward, or turn them if they are meant to bound a solid.",
    unclear_cavities:
      "Make the faces of each inner shell point one way: inward for a cavity, outward for a solid.",
    warped_faces: "Export the model as triangles, so that no face has to be split here.",
    duplicate_faces: "Delete the repeated faces.",
    overlap: "Join the overlapping parts in the model.",
    interference: "Remove the overlaps between the parts in the CAD model.",
  };
  const advice = weightyFindings(result).flatMap(({ code }) => byCode[code] ?? []);
  if (has(result, "sewn") || has(result, "open_solid"))
    advice.push("Mend the named parts in the CAD program, and export them as closed solids.");
  if (makeup && has(result, "no_clear_solid"))
    advice.push(
      "If its outer shape will do, take the values of --hull. --write-solid FILE shows what was weighed.",
    );
  const makeups = makeup
    ? [makeup]
    : leaves.flatMap((row) => (row.part.status === "estimated" && row.makeup) || []);
  const isSampled = makeups.some(({ wall, density_field }) => wall !== null || density_field);
  if (
    advice.length === 0 &&
    isSampled &&
    !has(result, "wall_fills_part") &&
    !has(result, "tolerance_not_reached")
  )
    advice.push("A smaller --tolerance samples for longer, and narrows the limit.");
  if (advice.length === 0 && result.findings.length > 0)
    advice.push("Read the findings, which name what is in doubt.");
  return [...new Set(advice)];
}

/** Only for an estimate, or a failed cross-check. */
export function doubtNotice(data: ModelData, leaves: PartRow[]): Child {
  const { status, relative_error: error, mass_range: range, cross_check } = data.result;
  const disagrees =
    cross_check?.agrees === false &&
    el(
      "p",
      { class: "warning grave" },
      el("b", {}, "Do not rely on these values. "),
      "An independent Monte Carlo estimate disagrees with them.",
    );
  if (status !== "estimated") return disagrees;
  const isGrave = error === null || error > 0.5;
  const lead = el(
    "p",
    {},
    el(
      "b",
      {},
      error === null
        ? "The error of these values has no limit. "
        : ["These values may be off by ", upTo(error), ". "],
    ),
    range &&
      (range[0] < range[1]
        ? ["The mass is from ", massRange(range, digitsFor(error)), "."]
        : "The mass itself is not in doubt."),
  );
  const advice = remedies(data, leaves).map((text) => el("li", {}, text));
  return [
    disagrees,
    el(
      "div",
      { class: isGrave ? "warning grave doubt" : "warning doubt" },
      lead,
      advice.length > 0 && el("ul", {}, advice),
    ),
  ];
}
