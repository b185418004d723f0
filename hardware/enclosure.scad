// Tablebox's enclosure: a base, a lid and a shield for the secret display. Sizes are in millimetres.
// It has been rendered, never printed. Modules differ between sellers, so measure yours.

/* [What to make] */
part = "all"; // [all, base, lid, shield]
// 1 for the starter build
displays = 3; // [1:3]

/* [Your parts] */
// The display's circuit board. A 1.3-inch one is about [35.5, 33.7]
display_board = [27.5, 28];
// The opening over its lit area. For 1.3 inches, about [32, 17]
window = [24, 14];
// How far the lit area's centre lies above the board's
window_rise = 2;
button_hole = 12.4;
led_hole = 5.1;
// Pilot holes for self-tapping screws: M3 in the lid, M2.5 under the Pi
lid_pilot = 2.6;
pi_pilot = 2.2;

/* [The box] */
wall = 2.4;
// Room for jumper plugs on the Pi's header under the buttons' bodies
height = 52;
shield_height = 45;
clearance = 0.3;

/* [Hidden] */
$fn = 40;
nick = 0.01;
corner = 6;
post = 8;
pitch = max(52, display_board.x + 16);
size = [max(displays * pitch + 12, 136), 92 + display_board.y];
display_y = size.y - 18 - display_board.y / 2;
pair_y = 54;
front_y = 20;

pi = [85, 56];
pi_lift = 5;
pi_holes = [for (x = [3.5, 61.5], y = [3.5, 52.5]) [x, y]];

hood = window + [8, 8];
peg = 3;

function column(index) = size.x / 2 + (index - (displays - 1) / 2) * pitch;

module rounded(extent, radius) offset(radius) offset(-radius) square(extent, center = true);
module outline() translate(size / 2) rounded(size, corner);

// None stands at the back left, where the Pi's sockets meet both walls.
module at_posts() {
    inset = wall + post / 2 - 1;
    back_left = [wall + pi.x + 12, size.y - inset];
    for (at = [[inset, inset], [size.x - inset, inset], size - [inset, inset], back_left,
               [inset, size.y - pi.y - 14]])
        translate(at) children();
}

// The Pi's own axes: its power socket lies along y = 0, and its USB sockets beyond x = 85.
module at_pi() translate([wall + pi.x + 1, size.y - wall - 1, wall]) rotate(180) children();

module at_pegs() for (side = [-1, 1]) translate([side * (max(hood.x, display_board.x) / 2 + 5.5), 0]) children();

module base() {
    difference() {
        linear_extrude(height) outline();
        translate([0, 0, wall]) linear_extrude(height) offset(-wall) outline();
        at_pi() translate([0, 0, pi_lift]) {
            // Each opening takes whole plugs, on a Pi 3B+, 4 or 5, and the sockets of a board that is
            // held clear of its pillars. `make fit` checks them.
            translate([3, -10, -2.5]) cube([57.5, 12, 14.5]); // power, HDMI and audio
            translate([pi.x - 4, -1, -0.5]) cube([14, pi.y + 2, 22]); // USB and Ethernet
            // Settings and updates arrive on the card, so it comes out through the floor.
            translate([-12, pi.y / 2, -pi_lift - wall - 1]) linear_extrude(wall + 2) rounded([32, 28], 4);
        }
        for (x = [10:7:pi.x - 10]) translate([x, size.y - wall - 1, 24]) cube([2.5, wall + 2, height - 34]);
        for (y = [20:7:size.y - 20]) translate([size.x - wall - 1, y, 8]) cube([wall + 2, 2.5, 16]);
        // The power-off button, and the printer's cable.
        for (hole = [[button_hole, height - 18], [7, 12]])
            translate([(wall + pi.x + 12 + size.x - 6) / 2, size.y + 1, hole[1]])
                rotate([90, 0, 0]) cylinder(d = hole[0], h = wall + 2);
    }
    at_posts() difference() {
        cylinder(d = post, h = height);
        translate([0, 0, height - 12]) cylinder(d = lid_pilot, h = 13);
    }
    at_pi() for (at = pi_holes) translate([at.x, at.y, -nick]) difference() {
        cylinder(d = 6, h = pi_lift);
        cylinder(d = pi_pilot, h = pi_lift + 1);
    }
}

module lid_holes() {
    at_posts() circle(d = 3.3);
    for (index = [0:displays - 1]) {
        translate([column(index), display_y]) square(window, center = true);
        for (side = [-1, 1]) translate([column(index) + side * 11, pair_y]) circle(d = button_hole);
    }
    translate([column(displays - 1), display_y]) at_pegs() circle(d = peg + clearance);
    for (side = [-1, 1]) translate([size.x / 2 + side * 18, front_y]) circle(d = button_hole);
    translate([size.x - 22, front_y]) circle(d = led_hole);
    for (turn = [0:60:300]) translate([22, front_y]) rotate(turn) translate([3.5, 0]) circle(d = 2);
}

module lid_marks() {
    for (index = [0:displays - 1], side = [-1, 1])
        translate([column(index) + side * 11, pair_y + 13 - side]) rotate(side * 90) scale([1.3, 0.8]) circle(r = 3.5, $fn = 3);
    for (label = [[-18, "back"], [18, "ok"]])
        translate([size.x / 2 + label[0], front_y + 11]) text(label[1], size = 5, halign = "center");
}

// As it sits on the base, with its underside at z = 0.
module lid() {
    difference() {
        linear_extrude(wall) difference() {
            outline();
            lid_holes();
        }
        translate([0, 0, wall - 0.6]) linear_extrude(1) lid_marks();
    }
    // A rim locates each display for a dab of glue, and is open where its pins are.
    for (index = [0:displays - 1])
        translate([column(index), display_y - window_rise, -3]) linear_extrude(3 + nick) difference() {
            offset(delta = clearance + 1.2) square(display_board, center = true);
            offset(delta = clearance) square(display_board, center = true);
            translate([0, display_board.y / 2]) square([14, 6], center = true);
        }
}

// A chimney to look down. It lifts off, since the same display shows a track in Space Fleet.
module shield() {
    linear_extrude(shield_height) difference() {
        offset(1.6) rounded(hood, 2);
        rounded(hood, 2);
    }
    linear_extrude(2) difference() {
        hull() {
            offset(1.6) rounded(hood, 2);
            at_pegs() circle(d = peg + 3);
        }
        rounded(hood, 2);
        at_pegs() circle(d = lid_pilot); // two M3 screws, driven through, are its pegs
    }
}

// Single parts lie as they print, with no supports.
if (part == "base") base();
if (part == "lid") translate([size.x, 0, wall]) rotate([0, 180, 0]) lid();
if (part == "shield") shield();
if (part == "all") {
    color("SlateGray") base();
    %at_pi() translate([0, 0, pi_lift]) cube([pi.x, pi.y, 1.6]);
    translate([0, 0, height + 45]) {
        color("Gainsboro") lid();
        color("Black") translate([0, 0, wall - 0.6]) linear_extrude(0.5) lid_marks();
        translate([column(displays - 1), display_y, wall + 8]) color("DarkOrange") shield();
    }
}
