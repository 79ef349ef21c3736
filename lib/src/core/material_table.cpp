#include <array>

#include <inertia/material.hpp>

namespace inertia {
namespace {

constexpr std::string_view metals_source = "simetric.co.uk/si_metals.htm";
constexpr std::string_view alloys_source = "wermac.org/materials/density_of_metal.html";
constexpr std::string_view woods_source = "simetric.co.uk/si_wood.htm";
constexpr std::string_view filaments_source = "SpoolmanDB, materials.json";
constexpr std::string_view compounds_source = "Geant4, table of NIST compounds";
constexpr std::string_view stones_source =
    "matmake.com/properties/density-of-construction-materials.html";
constexpr std::string_view mechanics_source =
    "ah-engr.com/som/tools/tables/table_3_density_thermal.htm";
constexpr std::string_view handbook_value = "A usual handbook value, not taken from one source";
constexpr std::string_view data_sheet_value =
    "A usual value of makers' data sheets, not taken from one source";

constexpr auto material_table = std::to_array<NamedMaterial>({
    {"abs", {1040}, "ABS, solid", filaments_source},
    {"acetal", {1425}, "Polyoxymethylene (POM)", compounds_source},
    {"acrylic", {1190}, "PMMA", compounds_source},
    {"aluminium", {2700}, "Nearly pure; common alloys are 2640 to 2830", alloys_source},
    {"aluminium-2024", {2780}, "Aluminium alloy", handbook_value},
    {"aluminium-5052", {2680}, "Aluminium alloy", handbook_value},
    {"aluminium-5083", {2660}, "Aluminium alloy", handbook_value},
    {"aluminium-6061", {2700}, "Aluminium alloy", mechanics_source},
    {"aluminium-6063", {2700}, "Aluminium alloy", handbook_value},
    {"aluminium-6082", {2700}, "Aluminium alloy", handbook_value},
    {"aluminium-7075", {2810}, "Aluminium alloy", handbook_value},
    {"aluminum", {2700}, "The same as aluminium", alloys_source},
    {"asa", {1050}, "ASA, solid", filaments_source},
    {"ash", {680}, "Dry wood", handbook_value},
    {"balsa", {170}, "Wood, seasoned and dry; varies widely", woods_source},
    {"bamboo", {700}, "Laminated board", handbook_value},
    {"basalt", {3000}, "Stone; middle of 2800 to 3200", stones_source},
    {"basswood", {420}, "Dry wood", handbook_value},
    {"beech", {720}, "Dry wood", handbook_value},
    {"birch", {670}, "Dry wood, British birch", woods_source},
    {"brass", {8520}, "60/40 brass", alloys_source},
    {"brick", {1900}, "Common clay brick", handbook_value},
    {"bronze", {8850}, "Phosphor bronze; middle of 8780 to 8920", metals_source},
    {"carbon-fibre", {1550}, "Laminate with epoxy; 1450 to 1650", data_sheet_value},
    {"cast-iron", {7300}, "Middle of 6800 to 7800", metals_source},
    {"cedar", {380}, "Dry wood, western red", handbook_value},
    {"cherry", {560}, "Dry wood", handbook_value},
    {"concrete", {2300}, "Without reinforcement", compounds_source},
    {"copper", {8940}, "Pure copper", alloys_source},
    {"cork", {200}, "Sheet; 120 to 260", handbook_value},
    {"epoxy", {1150}, "Cast resin, unfilled", data_sheet_value},
    {"epp-foam", {30}, "Expanded polypropylene; 20 to 60", data_sheet_value},
    {"eps-foam", {20}, "Expanded polystyrene; 10 to 35", data_sheet_value},
    {"eva-foam", {90}, "Craft foam; 40 to 200", data_sheet_value},
    {"fibreglass", {1850}, "Laminate; 1500 to 2000", data_sheet_value},
    {"fr4", {1850}, "Circuit board without copper", data_sheet_value},
    {"glass", {2400}, "Plate glass", compounds_source},
    {"gold", {19320}, "Pure gold", metals_source},
    {"granite", {2700}, "Stone; middle of 2640 to 2760", stones_source},
    {"hdpe", {950}, "High-density polyethylene", handbook_value},
    {"hips", {1030}, "HIPS filament, solid", filaments_source},
    {"ice", {917}, "At 0 °C", handbook_value},
    {"inconel-718", {8190}, "Nickel alloy", handbook_value},
    {"iron", {7870}, "Pure iron", handbook_value},
    {"ldpe", {920}, "Low-density polyethylene", handbook_value},
    {"lead", {11340}, "Pure lead", metals_source},
    {"limestone", {2430}, "Hard stone; middle of 2100 to 2760", stones_source},
    {"magnesium", {1738}, "Pure magnesium", metals_source},
    {"mahogany", {560}, "Dry wood", handbook_value},
    {"maple", {700}, "Dry wood, hard maple", handbook_value},
    {"marble", {2700}, "Stone; middle of 2600 to 2800", stones_source},
    {"mdf", {750}, "Wood fibreboard; 600 to 800", data_sheet_value},
    {"neodymium-magnet", {7500}, "Sintered NdFeB", data_sheet_value},
    {"neoprene", {1230}, "Solid, not foam", compounds_source},
    {"nickel", {8900}, "Pure nickel", handbook_value},
    {"nylon", {1140}, "Nylon 6/6", compounds_source},
    {"nylon-11", {1030}, "PA11, solid", data_sheet_value},
    {"nylon-12", {1010}, "PA12, as filament or sintered", data_sheet_value},
    {"nylon-6", {1130}, "PA6, solid", handbook_value},
    {"nylon-cf", {1170}, "Filament with chopped carbon fibre; 1050 to 1250", data_sheet_value},
    {"oak", {760}, "Dry wood; middle of 590 to 930", woods_source},
    {"pc-abs", {1190}, "Blended filament, solid", filaments_source},
    {"peek", {1320}, "PEEK, solid", filaments_source},
    {"pei", {1270}, "PEI (Ultem), solid", filaments_source},
    {"pekk", {1280}, "PEKK, solid", filaments_source},
    {"pet", {1380}, "Unfilled", handbook_value},
    {"petg", {1270}, "PETG, solid", filaments_source},
    {"petg-cf", {1290}, "Filament with chopped carbon fibre", data_sheet_value},
    {"pine", {530}, "Dry wood, Oregon pine", woods_source},
    {"pla", {1240}, "PLA, solid", filaments_source},
    {"pla-cf", {1300}, "Filament with chopped carbon fibre", filaments_source},
    {"pla-wood", {1280}, "Wood-filled filament; varies widely", filaments_source},
    {"plaster", {1250}, "Moulded, dry", stones_source},
    {"plywood", {600}, "Wood; softwood 500, birch 680", data_sheet_value},
    {"polycarbonate", {1200}, "Unfilled", compounds_source},
    {"polypropylene", {900}, "Unfilled", compounds_source},
    {"polystyrene", {1050}, "Solid, not foam", handbook_value},
    {"poplar", {450}, "Dry wood", handbook_value},
    {"ptfe", {2200}, "Unfilled", compounds_source},
    {"pu-foam", {35}, "Polyurethane; 15 to 200", data_sheet_value},
    {"pva", {1230}, "Support filament, solid", filaments_source},
    {"pvc", {1400}, "Rigid", handbook_value},
    {"pvc-foam", {550}, "Rigid sheet; 450 to 700", data_sheet_value},
    {"pvdf", {1780}, "PVDF, solid", filaments_source},
    {"reinforced-concrete", {2400}, "With steel bars", mechanics_source},
    {"resin", {1180}, "Standard SLA resin, cured; 1100 to 1250", data_sheet_value},
    {"resin-flexible", {1100}, "Flexible SLA resin, cured", data_sheet_value},
    {"resin-tough", {1170}, "Tough SLA resin, cured", data_sheet_value},
    {"rubber", {920}, "Natural rubber, unfilled", compounds_source},
    {"sand", {1650}, "Dry; middle of 1600 to 1700", stones_source},
    {"sandstone", {2395}, "Hard stone; middle of 2140 to 2650", stones_source},
    {"silicone", {1120}, "Moulding rubber; 1050 to 1250", data_sheet_value},
    {"silver", {10490}, "Pure silver", handbook_value},
    {"slate", {2825}, "Stone; middle of 2700 to 2950", stones_source},
    {"spruce", {450}, "Dry wood", handbook_value},
    {"stainless-17-4", {7800}, "Hardenable stainless steel", handbook_value},
    {"stainless-303", {8000}, "Stainless steel; sources give 7900 to 8030", handbook_value},
    {"stainless-304", {8000}, "Stainless steel; sources give 7900 to 8000", handbook_value},
    {"stainless-316", {8000}, "Stainless steel; sources give 7950 to 8000", handbook_value},
    {"stainless-steel", {8000}, "Top of 7480 to 8000", metals_source},
    {"steel", {7850}, "Rolled carbon steel", metals_source},
    {"steel-1018", {7870}, "Mild steel", handbook_value},
    {"steel-1045", {7850}, "Carbon steel", handbook_value},
    {"steel-4130", {7850}, "Chromium-molybdenum steel", handbook_value},
    {"steel-4140", {7850}, "Chromium-molybdenum steel", handbook_value},
    {"steel-a36", {7850}, "Structural steel", handbook_value},
    {"teak", {660}, "Dry wood", handbook_value},
    {"ti-6al-4v", {4430}, "Titanium alloy, grade 5", handbook_value},
    {"titanium", {4500}, "Pure titanium", metals_source},
    {"tpu", {1210}, "Flexible filament, solid", filaments_source},
    {"tungsten", {19250}, "Pure tungsten", handbook_value},
    {"walnut", {620}, "Dry wood", handbook_value},
    {"water", {1000}, "Pure, at its densest", metals_source},
    {"xps-foam", {35}, "Extruded polystyrene; 28 to 45", data_sheet_value},
    {"zinc", {7135}, "Pure zinc", metals_source},
});

}  // namespace

std::span<const NamedMaterial> materials() { return material_table; }

}  // namespace inertia
