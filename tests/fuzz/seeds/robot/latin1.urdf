<?xml version="1.0" encoding="latin1"?>
<robot name="r">
  <link name="a">
    <inertial>
      <origin xyz="0 0 0.1" rpy="0 1 0"/>
      <mass value="1.50"/>
      <inertia ixx="1e-3" ixy="0" ixz="0" iyy="0.002" iyz="0" izz='.002'/>
    </inertial>
    <visual><geometry><mesh filename="a.stl" scale="1 1 2"/></geometry></visual>
  </link>
  <!-- café -->
  <link name="b&amp;">
    <collision><geometry><cylinder radius="1" length="2"/></geometry></collision>
  </link>
  <joint type="fixed"><parent link="a"/><child link="b&amp;"/><origin xyz="1 0 0"/></joint>
</robot>
