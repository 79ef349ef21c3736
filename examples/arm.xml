<!-- arm.urdf as a careless converter leaves it: the upper arm has lost its inertial. -->
<mujoco model="arm">
  <compiler angle="radian" meshdir="../meshes"/>
  <asset><mesh file="bracket.obj" inertia="exact"/></asset>
  <worldbody>
    <body name="base">
      <geom type="cylinder" size="0.08 0.03" pos="0 0 0.03" mass="3"/>
      <body name="upper_arm" pos="0 0 0.06">
        <joint name="shoulder" axis="0 1 0"/>
        <geom type="box" size="0.025 0.03 0.15" pos="0 0 0.15"/>
        <body name="forearm" pos="0 0 0.3" euler="0 1.2 0">
          <joint name="elbow" axis="0 1 0"/>
          <inertial pos="0 0 0.12" mass="0.8" diaginertia="0.0042 0.0042 0.00017"/>
          <geom type="cylinder" size="0.02 0.125" pos="0 0 0.125"/>
          <body name="hand" pos="0 0 0.25">
            <joint name="wrist" axis="0 0 1"/>
            <geom type="mesh" mesh="bracket" mass="0.25"/>
          </body>
        </body>
      </body>
    </body>
  </worldbody>
</mujoco>
