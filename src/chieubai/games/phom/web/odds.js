// Draws Phỏm's charts for /odds: the chances of a dealt meld, of ù khan, and of the leader's going out at once.

import { loadChanceChart } from "../../web/pages/chance-chart.js";

export const loadCharts = () => loadChanceChart("phom");
