<mujoco><compiler angle="radian" settotalmass="5"/>
<default><geom density="500"/><default class="c"><geom type="capsule" size=".1 .2"/></default></default>
<asset><mesh name="t" vertex="0 0 0 1 0 0 0 1 0 0 0 1" face="0 2 1 0 1 3 0 3 2 1 2 3"/></asset>
<worldbody><body name="a" childclass="c" euler="0 1 0"><freejoint/><geom fromto="0 0 0 1 0 0"/>
<frame pos="1 0 0"><include file="part.xml"/></frame>
<replicate count="2" offset="0 1 0"><body><joint axis="0 1 0"/><geom type="mesh" mesh="t"/></body></replicate>
</body></worldbody></mujoco>
<mujocoinclude><body name="b"><inertial pos="0 0 1" quat="1 1 0 0" mass="1" diaginertia="2 3 4"/></body></mujocoinclude>
